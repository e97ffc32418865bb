# Everyday English words, model-written. config/words/everyday_meanings.py explains them.
i: i. me. my. mine. myself
you: you. your
we: we. us. our. ours.
she: she. her. hers. herself
he: he. him. his. himself
they: they. them their
but: but. however though although yet.
if: if. unless
because: because since.
or: or. either
why: why.
where: where
who: who. whom whose
when: when. while whenever
only: only just. merely
again: again
already: already
still: still.
always: always forever constantly
never: never
now: now.
then: then. afterward later
before: before earlier
after: after.
suddenly: suddenly sudden abrupt
finally: finally eventually
maybe: maybe perhaps probabl possibl
very: very really extremely
all: all. every whole entire
other: other another else.
even: even.
almost: almost nearly
also: also too.
together: together
here: here.
like: like. seem
'yes': yes. yeah okay
please: please
thank: thank
sorry: sorry apolog forgiv excuse
said: said say tell told spoke speak talk
ask: ask inquir question
answer: answer repl respon
shout: shout yell scream cry. cried exclaim roar
whisper: whisper mutter murmur mumbl
continu: continu added
call: call name
laugh: laugh chuckl giggl smil grin smirk
tear: tear. tears wept weep sob crying
sigh: sigh. sighed sighing breath gasp
nod: nod
shook: shook shak trembl shiver shudder
look: look watch stare staring gaz glanc saw. see. seen seeing sight
hear: hear. heard hearing listen
know: know knew
think: think thought wonder
underst: underst realiz realis
remember: remember memor recall remind
forget: forget forgot
believ: believ trust
want: want wish
hope: hope hoping
need: need must should
can: can. could able.
try: try tried trying attempt
feel: feel felt
love: love
hate: hate hatred
fear: fear afraid scare terrif fright horr
anger: anger angry furious rage mad.
happy: happy happi glad joy cheer
sad: sad. sadly sadness grief sorrow
surpris: surpris shock amaz astonish
worr: worr anxi nervous
pain: pain hurt ache wound injur
go: go. goes going went walk step
come: come came coming arriv approach
run: run. ran. running rush
leave: leave left. leaving
return: return back.
enter: enter inside
follow: follow
stand: stand stood
sit: sit. sat. sitting seat
lay: lay. lying lie.
fall: fall fell drop
rise: rise rose. rais lift
jump: jump leap
fly: fly flew flying flight
turn: turn
stop: stop paus
wait: wait
begin: begin began begun start
finish: finish end. ended
open: open
close: close. closed closing shut lock
take: take took grab pick snatch
hold: hold held
give: give gave giving handed offer
put: put. placed
pull: pull drag
push: push press shov
throw: throw threw toss
hit: hit. strike struck beat punch knock tap.
break: break broke shatter destroy
touch: touch
find: find found search
lose: lose lost
hide: hide hid. hidden secret
show: show appear
disappear: disappear vanish
help: help save rescu protect
meet: meet met.
send: send sent.
use: use. used using
work: work job.
play: play game
read: read book
writ: writ wrote letter
learn: learn teach taught stud school
eat: eat ate. food meal dinner breakfast lunch
drink: drink drank wine beer tea. coffee
sleep: sleep slept asleep bed. dream
wake: wake woke waking awake
live: live. lived living life lives alive
die: die. died dying dead death kill murder
born: born birth
marr: marr wedding wife husband
fight: fight fought battle war. wars combat attack
win: win. won. victor defeat
buy: buy bought sell sold pay. paid money
change: change
decid: decid decision choos chose choice
promis: promis swear swore
order: order command
allow: allow let. permi
happen: happen
ready: ready prepar
wear: wear wore dress cloth coat jacket shirt robe
man: man. men. guy
woman: woman women lady girl
boy: boy
child: child kid. kids baby
people: people crowd person
father: father dad
mother: mother mom mum.
son: son. sons daughter
brother: brother sister sibling
family: family parent
friend: friend
enem: enem
king: king queen prince emperor royal
master: master lord sir.
soldier: soldier army guard troop officer
god: god. gods heaven demon devil ghost spirit soul
head: head
face: face expression cheek
eye: eye
hair: hair beard
mouth: mouth lip. lips teeth tongue
ear: ear. ears nose
hand: hand. hands arm. arms finger palm fist
foot: foot feet leg. legs knee
shoulder: shoulder neck throat chest
heart: heart
body: body bodies skin
blood: blood bleed
voice: voice sound noise tone
silen: silen quiet
word: word
door: door gate
window: window glass
wall: wall
room: room hall corridor
house: house home building
palace: palace castle tower temple
city: city cities town village
world: world country land. kingdom
road: road street path way.
floor: floor ground earth
table: table desk chair
paper: paper note
car: car. cars truck vehicle ship boat train.
sword: sword blade knife spear
gun: gun rifle weapon shot shoot bullet
fire: fire flame burn
smok: smok cigar
water: water river sea. lake ocean wave
rain: rain storm wind. winds
snow: snow ice. icy cold froz freez frost
warm: warm hot. heat
sun: sun. sunl suns moon stars sky cloud air.
light: light bright glow shin shone lamp
dark: dark shadow black
tree: tree forest wood branch leaf leaves grass flower
mountain: mountain hill stone rock
horse: horse dog cat. bird animal beast dragon
white: white pale
red: red. blush
blue: blue green
gold: gold silver iron steel metal
day: day. days today
night: night evening tonight
morning: morning dawn tomorrow
year: year
week: week month
hour: hour minute
moment: moment second. seconds instant
time: time
first: first
last: last.
next: next.
old: old. older elder ancient
young: young
new: new.
big: big large huge great giant
small: small little tiny slight
long: long
high: high tall top. above
down: down below under deep
far: far. distan
near: near beside
behind: behind
front: front forward ahead
around: around
outside: outside
quick: quick fast. hurr immediate
slow: slow
strong: strong strength power force
weak: weak tired exhaust
good: good well. fine. nice best better
bad: bad. worse worst evil terribl
beaut: beaut pretty handsome
'true': true truth right. correct
wrong: wrong mistake
strange: strange odd. weird unusual
important: important danger safe
hard: hard difficult heavy
many: many much. lot. lots
few: few. several some.
enough: enough
alone: alone lonel
empty: empty
same: same
place: place
plan: plan idea problem reason
story: story histor
music: music song sing. sang singing
smell: smell scent
phone: phone radio
two: two. both twice
three: three third
four: four
five: five fift
six: six
seven: seven
eight: eight
nine: nine nint
ten: ten. tenth
hundred: hundred thousand
half: half
not: not. no. t. cannot nothing nobody without
