# English names and titles, model-written. config/words/people.py explains the keys.
titles: >-
  male:mr,mister,sir,lord,king,prince,duke,count,baron,father,brother,uncle,monsieur,herr
  female:mrs,miss,ms,lady,dame,madam,madame,mme,mlle,queen,princess,duchess,countess,mother,sister,aunt,frau
  any:dr,doctor,prof,professor,captain,capt,colonel,col,general,major,lieutenant,lt,sergeant,sgt,rev,reverend,inspector,detective,master,elder,president,saint,st,old,young,little,the
family_titles: mrs lady madame mme frau uncle aunt old
surname_titles: mr mrs ms dr professor colonel col captain capt general major lieutenant inspector
marks: miss:miss,mlle mrs:mrs,mme,lady junior:jr,junior senior:sr,senior
diminutives: >-
  elizabeth:lizzy,lizzie,liz,eliza,beth,betty,bess catherine:kitty,cathy,kate,katie
  katherine:kitty,kathy,kate,katie margaret:meg,maggie,peggy mary:molly,polly anne:annie,nancy
  william:will,bill,billy,willy robert:rob,bob,bobby richard:dick,rick,richie james:jim,jimmy,jamie
  john:jack,johnny thomas:tom,tommy edward:ed,eddie,ned,ted charles:charlie,chuck henry:harry,hal
  michael:mike,mick joseph:joe,joey samuel:sam,sammy samantha:sam benjamin:ben daniel:dan,danny
  david:dave alexander:alex alexandra:alex nicholas:nick anthony:tony christopher:chris,kit
  matthew:matt andrew:andy ronald:ron frederick:fred peter:pete stephen:steve susan:sue,susie
  jennifer:jen,jenny rebecca:becky victoria:vicky josephine:jo
not_names: |-
  (?:mon|tues|wednes|thurs|fri|satur|sun)days? | january | february | march | april | may | june | july | august | september
  | october | november | december | \p{L}+(?:ish|ese|ian|can|ans|ist|ness|ment|tion|ship|ity) | french | dutch | german | greek | latin | god | lord | lady | sir
  | madam | miss | mrs? | mister | mom | mum | dad | mother | father | aunt | uncle | grand\p{L}+ | king | queen | princes?s?
  | captain | lieutenant | sergeant | major | colonel | general | doctor | professor | master | chapter | jesus | christ
  | commander | chief | boss | officer | corporal | private | coach | majesty | sire | daddy | mommy | mama | papa | hell | internet
pronouns: male:he,him,his female:she,her any:they,them,their,i,me,my,you,your
after_verbs: I you he she it we they my your his our me the a this that
