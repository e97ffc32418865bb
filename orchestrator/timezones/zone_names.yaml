# What zoneinfo and CLDR lack or leave open. A name under two zones is ambiguous.
# Russian nouns and adjectives are in the nominative; the other cases are generated.

# These name a zone wherever they stand. One in capitals must be written so, or follow a time.
abbreviations:
  UTC: utc, gmt, Z, zulu, гринвич, ютс, утс
  Europe/Moscow: msk, мск
  Europe/London: BST
  Europe/Lisbon: WET, WEST
  Europe/Berlin: cet, cest
  Europe/Athens: eet, eest
  Europe/Istanbul: TRT
  Europe/Dublin: IST
  Asia/Jerusalem: IST, idt
  Asia/Kolkata: IST
  Asia/Riyadh: AST
  Asia/Dubai: GST
  Asia/Yekaterinburg: yekt
  Asia/Karachi: pkt
  Asia/Kathmandu: npt
  Asia/Bangkok: ICT
  Asia/Jakarta: wib
  Asia/Shanghai: cst
  Asia/Hong_Kong: hkt
  Asia/Singapore: SGT
  Asia/Kuala_Lumpur: myt
  Asia/Manila: pht
  Asia/Tokyo: jst
  Asia/Seoul: kst
  Australia/Perth: awst
  Australia/Adelaide: acst, acdt
  Australia/Sydney: aest, aedt, aet
  Pacific/Auckland: nzst, nzdt, nzt
  Pacific/Honolulu: hst
  America/Anchorage: akst, akdt
  America/Los_Angeles: pst, pdt, PT
  America/Denver: mst, mdt, MT
  America/Chicago: cst, cdt, CT
  America/New_York: EST, edt, ET
  America/Halifax: AST, ADT
  America/St_Johns: nst, NDT
  America/Havana: cst
  America/Sao_Paulo: brt
  America/Argentina/Buenos_Aires: ART
  Africa/Lagos: WAT
  Africa/Maputo: CAT
  Africa/Nairobi: EAT
  Africa/Johannesburg: sast

# Abbreviations that are everyday words, and so count only in capitals.
words: [art, cat, eat, wat, west, wet]

# Abbreviations that promise one season's offset.
standard: [pst, mst, est, akst, nst, cet, eet, wet, aest, acst, nzst]
daylight: [pdt, mdt, cdt, edt, adt, ndt, akdt, bst, cest, eest, west, idt, aedt, acdt, nzdt]

# These name a zone only beside a time or the word "time". They replace CLDR's entry of that name.
places:
  UTC: greenwich, greenwich mean, coordinated universal, universal, всемирное, всемирное координированное
  Europe/Kaliningrad: калик, кёниг
  Europe/Moscow: >-
    moscow, москва, московский, московски, моск, мос, питер, спб, петербург, санкт-петербург, казань, сочи,
    нижний новгород, новгород, ростов, ростов-на-дону, краснодар, воронеж, ярославль, тула, тверь,
    рязань, пенза, мурманск, архангельск, махачкала, калуга, курск, брянск, белгород, липецк,
    смоленск, вологда, ставрополь, чебоксары, st petersburg, saint petersburg, spb, kazan, sochi
  Europe/Samara: ижевск, тольятти
  Asia/Yekaterinburg: >-
    екб, екат, ебург, урал, челябинск, пермь, уфа, уфимский, тюмень, оренбург, сургут,
    ekaterinburg, chelyabinsk, ufa
  Asia/Novosibirsk: novosibirsk, новосибирск, нск, новосиб
  Asia/Novokuznetsk: кемерово, кузбасс
  Asia/Krasnoyarsk: крск, норильск, абакан
  Asia/Irkutsk: улан-удэ
  Asia/Yakutsk: благовещенск
  Asia/Vladivostok: владик, хабаровск, khabarovsk
  Asia/Kamchatka: камчатка, камчатский
  Asia/Sakhalin: южно-сахалинск
  Europe/Kyiv: kiev, ukraine, украина, харьков, одесса, львов, днепр, kharkiv, odesa, odessa, lviv
  Europe/Minsk: белорусский, белоруссия
  Europe/Riga: рижский
  Europe/Prague: пражский
  Europe/Warsaw: польский, краков, krakow
  Europe/London: uk, british, britain, england, scotland, edinburgh, manchester, англия, британский
  Europe/Dublin: irish
  Europe/Lisbon: western european, portugal, португалия, западноевропейский
  Europe/Madrid: spain, barcelona, испания, барселона
  Europe/Rome: milan, милан
  Europe/Zurich: geneva, женева
  Europe/Paris: french
  Europe/Berlin: >-
    central european, central europe, german, munich, frankfurt, hamburg, мюнхен, немецкий,
    центральноевропейский, среднеевропейский, центральная европа
  Europe/Athens: eastern european, eastern europe, восточноевропейский, восточная европа
  Europe/Istanbul: turkey, turkish, ankara, анкара, анталья, турецкий
  Asia/Tbilisi: georgia, georgian, batumi, батуми, тбилисский, грузинский, тбс
  Asia/Yerevan: армянский
  Asia/Baku: бакинский
  Asia/Almaty: kazakhstan, astana, казахстан, астана, алма-ата, алмата, алматинский
  Asia/Jerusalem: tel aviv, тель-авив, хайфа
  Asia/Dubai: uae, abu dhabi, оаэ, абу-даби, дубаи
  Asia/Kolkata: indian, delhi, new delhi, mumbai, bangalore, bengaluru, chennai, дели, мумбаи, гоа
  Asia/Bangkok: thai, phuket, пхукет, тайланд, тайский
  Asia/Ho_Chi_Minh: hanoi, ханой, нячанг, дананг
  Asia/Makassar: bali, бали
  Asia/Shanghai: >-
    china, chinese, beijing, peking, shenzhen, guangzhou, chengdu, hangzhou, китай, пекин, харбин,
    шэньчжэнь, гуанчжоу
  Asia/Tokyo: japanese, osaka, kyoto, токийский, японский
  Asia/Seoul: korea, korean, корея, корейский
  Australia/Sydney: australian eastern, canberra
  Australia/Adelaide: australian central
  Pacific/Auckland: new zealand, nz, wellington, новая зеландия
  Pacific/Honolulu: hawaii, гавайи, гавайский
  America/Los_Angeles: >-
    pacific, us pacific, west coast, california, san francisco, sf, la, seattle, san diego,
    las vegas, тихоокеанский, калифорния, калифорнийский, сан-франциско, сиэтл
  America/Denver: mountain, us mountain, colorado, utah, salt lake city
  America/Phoenix: phoenix, arizona
  America/Chicago: >-
    central, us central, illinois, houston, dallas, austin, new orleans, minneapolis, хьюстон,
    чикагский
  America/New_York: >-
    eastern, us eastern, east coast, nyc, ny, boston, miami, atlanta, philadelphia, washington dc,
    dc, georgia, бостон, майами, вашингтон, восточный, североамериканский восточный
  America/Toronto: ottawa, оттава, монреаль
  America/Halifax: atlantic
  America/Sao_Paulo: brasilia, rio de janeiro, rio, рио-де-жанейро

# States and provinces, which count only after a town: "Paris, Texas". Postal codes that are also
# words, countries or zones are left out.
regions:
  America/New_York: >-
    connecticut, delaware, florida, georgia, indiana, kentucky, maine, maryland, massachusetts,
    michigan, new hampshire, new jersey, north carolina, ohio, pennsylvania, rhode island,
    south carolina, tennessee, vermont, virginia, west virginia, fl, nh, nj, ny, vt, wv
  America/Toronto: ontario, quebec
  America/Chicago: >-
    alabama, arkansas, florida, illinois, indiana, iowa, kansas, kentucky, louisiana, michigan,
    minnesota, mississippi, missouri, nebraska, north dakota, oklahoma, south dakota, tennessee,
    texas, wisconsin, fl, ia, ks, tx, wi
  America/Winnipeg: manitoba, ontario
  America/Denver: >-
    colorado, idaho, kansas, montana, nebraska, new mexico, north dakota, oregon, south dakota,
    texas, utah, wyoming, ks, nm, tx, wy
  America/Edmonton: alberta
  America/Phoenix: arizona
  America/Los_Angeles: california, idaho, nevada, oregon, washington, nv, wa
  America/Anchorage: alaska
  America/Halifax: new brunswick, nova scotia
  Asia/Tbilisi: georgia
  Australia/Perth: wa

# Names in zoneinfo and CLDR that far more often mean something else.
ignored: >-
  center, christmas, easter, wake, reunion, oral, general, north, south, east, west,
  factory, stanley, knox, cordoba, восток, центр, уэйк, рождество, того, чад, ном
