# Japanese names and titles, model-written. config/words/people.py explains the keys.
titles: >-
  male:王子,兄さん,兄ちゃん,兄様 female:嬢,姫,夫人,王女,姉さん,姉ちゃん,姉様
  any:さん,くん,君,ちゃん,様,さま,殿,どの,氏,先生,先輩,せんぱい,たん,っち,社長,部長,課長,会長,隊長,博士,教授,師匠,卿,陛下,殿下
family_titles: 夫人
