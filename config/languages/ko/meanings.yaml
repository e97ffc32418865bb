# Everyday Korean words, model-written. config/words/everyday_meanings.py explains them.
i: 나는 내가 나를 나의 나도 나한테 나에게 내. 난. 저는 제가 제. 저도
you: 너는 너를 너도 너한테 너. 네가 니가 넌. 당신 자네
we: 우리 저희
she: 그녀
he: 그는 그가 그의 그를 그에게
they: 그들
but: 하지만 그러나 그런데 근데 그래도
if: 만약 만일
because: 때문 왜냐
or: 또는 혹은 아니면
why: 왜. 어째서
where: 어디
who: 누구 누가
when: 때. 때는 때마다 동안
only: 오직 그저 겨우 다만
again: 다시 또.
already: 이미 벌써
still: 아직 여전히
always: 항상 언제나 늘. 영원
never: 절대 결코
now: 지금 이제
then: 그때 그러자 그러고
before: 전에 이전 예전 아까
after: 후에 후. 뒤. 이후
suddenly: 갑자기 문득 불쑥
finally: 마침내 결국 드디어
maybe: 아마 혹시 어쩌면
very: 아주 매우 정말 너무 진짜
all: 모두 모든 전부 다들
other: 다른
even: 심지어
almost: 거의
also: 또한 역시
together: 함께 같이
here: 여기 이곳
like: 마치 같았 같은 듯
'yes': 네. 예. 응. 그래.
please: 제발 부탁
thank: 고마 고맙 감사
sorry: 미안 죄송
said: 말했 말하 말한 말해
ask: 물었 물어 묻는 질문
answer: 대답 답했
shout: 외쳤 외치 소리쳤 소리치 비명
whisper: 속삭 중얼
continu: 덧붙 계속
call: 이름 불렀 부르 불러
laugh: 웃 미소
tear: 눈물 울었 울고 울음
sigh: 한숨
nod: 끄덕
shook: 흔들 저었 떨렸 떨리
look: 보았 봤 바라 쳐다 보고 보며
hear: 들었 들렸 들리 듣
know: 알았 알고 알아 안다 압니 모르 몰랐
think: 생각
underst: 이해 깨달
remember: 기억 떠올
forget: 잊
believ: 믿
want: 원하 원했 싶
hope: 희망 바랐
need: 필요 해야
can: 수.
try: 시도 애썼 노력
feel: 느꼈 느끼 느낌 기분
love: 사랑 좋아
hate: 싫 증오 미워
fear: 두려 무서 겁 공포
anger: 화가 화를 분노
happy: 행복 기뻐 기쁘 기쁨
sad: 슬프 슬픔 슬퍼
surpris: 놀라 놀란 놀랐 충격
worr: 걱정 불안
pain: 아프 아파 아팠 고통 통증
go: 갔 가자 가고 간다 걸었 걸어
come: 왔 온다 오는 와서
run: 달렸 달려 달리 뛰
leave: 떠나 떠났 떠난
return: 돌아왔 돌아가 돌아갔 돌아오
enter: 들어가 들어갔 들어오 들어왔 들어섰 안으로
follow: 따라 뒤따
stand: 섰 서서 일어섰
sit: 앉
lay: 누웠 누워
fall: 떨어 쓰러 넘어
rise: 일어나 일어났 올라 올렸
jump: 뛰어
fly: 날아
turn: 돌렸 돌려 돌아보 돌아섰
stop: 멈
wait: 기다
begin: 시작
finish: 끝
open: 열었 열어 열리 열렸
close: 닫 감았
take: 꺼냈 가져 집어 받
hold: 잡 쥐 들고
give: 주었 줬 건넸 내밀
put: 놓 넣
pull: 당겼 당기 끌 뽑
push: 밀 눌렀
throw: 던졌 던지 던져
hit: 때렸 쳤 두드
break: 부서 깨졌 깨진 부러
touch: 만졌 만지 닿
find: 찾 발견
lose: 잃
hide: 숨겼 숨기 숨어 숨었 감추
show: 나타 보여 드러
disappear: 사라
help: 도와 도움 돕 구해 구했 구하
meet: 만나 만났 만난
send: 보냈 보내
use: 사용 이용
work: 일하 일을 직장 업무
play: 놀이 게임
read: 읽 책. 책을 책이
writ: 썼 적었 적혀 적힌
learn: 배우 배웠 배운 가르
eat: 먹
drink: 마셨 마시 마신
sleep: 잠. 잠이 잠을 잠들 잤
wake: 깨어 깼
live: 살았 살아 살고 삶 인생 목숨
die: 죽
born: 태어 생일
marr: 결혼
fight: 싸우 싸움 싸웠 전투 전쟁
win: 이겼 이기 승리
buy: 샀 팔았 돈
change: 바꾸 바뀌 바꿔 변했 변하 변화
decid: 결정 결심
promis: 약속 맹세
order: 명령 지시
allow: 허락
happen: 벌어 생겼
ready: 준비
wear: 입고 입은 입었 옷
man: 남자 사내
woman: 여자 여인 소녀
boy: 소년
child: 아이 애들
people: 사람 인간
father: 아버지 아빠 아버님
mother: 어머니 엄마 어머님
son: 아들 딸
brother: 형. 형이 형은 오빠 누나 언니 동생
family: 가족 부모
friend: 친구 동료
enem: 적. 적의 적들 원수
king: 왕 여왕 황제 공주
master: 주인 스승 사부
soldier: 병사 군대 군인 장군
god: 신. 신이 신의 신은 여신
head: 머리 고개
face: 얼굴 표정
eye: 눈. 눈을 눈이 눈은 눈빛 눈동자 시선
hair: 머리카락 수염
mouth: 입. 입을 입이 입술
ear: 귀. 귀를 귀에 귀가
hand: 손 팔. 팔을 팔이
foot: 발. 발을 발이 다리
shoulder: 어깨 목을 목에
heart: 심장 가슴 마음
body: 몸
blood: 피. 피가 피를 핏
voice: 목소리 소리
silen: 침묵 조용 고요
word: 말을 말이 말은 단어
door: 문. 문을 문이 문은 대문
window: 창문 창밖 유리
wall: 벽
room: 방. 방에 방을 방으로 복도
house: 집. 집에 집을 집으로 집이
palace: 궁 성을 성에
city: 도시 마을
world: 세상 세계 나라
road: 길 거리 골목
floor: 바닥 땅
table: 탁자 책상 테이블
paper: 종이 편지 서류
car: 차. 차를 차가 자동차 버스
sword: 검. 검을 검이 검은 칼
gun: 총
fire: 불. 불이 불을 불꽃 불길
smok: 연기 담배
water: 물. 물을 물이 강. 바다
rain: 비. 비가 빗 폭풍 바람
snow: 얼음 차가 추위
warm: 따뜻 뜨거
sun: 해가 태양 햇
light: 빛 밝
dark: 어둠 어두 그림자
tree: 나무 숲
mountain: 산. 산을 산이 언덕
horse: 말에 개가 고양이 짐승
white: 하얀 하얗 흰 창백
red: 붉 빨간 빨갛
blue: 푸른 파란 초록
gold: 금빛 황금 은빛
day: 날. 날이 하루 오늘
night: 밤 저녁
morning: 아침 새벽
year: 년 올해 작년
week: 주일 달. 개월
hour: 시간 분.
moment: 순간 잠시 잠깐
time: 시간 번.
first: 처음 첫 먼저
last: 마지막 지난
next: 다음
old: 늙 오래된 낡 노인
young: 젊 어린
new: 새. 새로
big: 큰 커다 크게 거대
small: 작은 작게 조금
long: 긴. 길게 오래 한참
high: 높
down: 아래 밑 내려
far: 멀 먼.
near: 가까 옆 곁 근처
behind: 뒤에 뒤로 뒤를
front: 앞
around: 주변 주위
outside: 밖 바깥
quick: 빨리 빠르 빠른 재빨 급히
slow: 천천 느리 느린
strong: 강한 강하 강해 힘
weak: 약한 약하 지친 지쳐 피곤
good: 좋 잘. 괜찮
bad: 나쁜 나쁘 최악
beaut: 아름 예쁜 예쁘
'true': 사실 진실
wrong: 잘못 실수 틀렸
strange: 이상
important: 중요 위험
hard: 어려 힘들
many: 많
few: 몇
enough: 충분
alone: 혼자 홀로 외로
empty: 빈. 비어 텅
same: 같은 똑같
place: 곳 자리 장소
plan: 계획 방법
story: 이야기 얘기 역사
music: 음악 노래
smell: 냄새 향기
phone: 전화 휴대폰 핸드폰 무전
two: 두. 둘
three: 세. 셋 삼
four: 네. 넷
five: 다섯
six: 여섯
seven: 일곱
eight: 여덟
nine: 아홉
ten: 열. 십
hundred: 백 천.
half: 절반 반.
not: 안. 않 못 없 아니
