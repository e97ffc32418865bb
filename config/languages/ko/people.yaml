# Korean names and titles, model-written. config/words/people.py explains the keys.
surnames: >-
  김 이 박 최 정 강 조 윤 장 임 한 오 서 신 권 황 안 송 전 홍 유 류 고 문 양 손 배 백 허 남 심 노 하 곽 성 차 주 우 구
  민 진 지 엄 채 원 천 방 공 현 함 변 염 여 추 도 소 석 선 설 마 길 연 위 표 명 기 반 왕 금 옥 육 인 맹 제 모 탁 국 어
  은 편 용 예 경 봉 사 부 나 당 팽 단 태 남궁 황보 제갈 사공 선우 서문 독고 동방 모용 사마
# Surnames that are by custom spelt otherwise than the systems would.
surnames_ru: ли:이 лим:임 но:노 ю:류
surnames_en: >-
  kim:김 lee:이 park:박 choi:최 kang:강 lim:임 oh:오 shin:신 kwon:권 ahn:안 noh:노 woo:우 yoon:윤 yoo:유 moon:문
  jung:정 cho:조 kwak:곽 shim:심
titles: >-
  male:군,형,형님,오빠,오라버니,아저씨,할아버지,도련님,공자,사형,사제,왕자
  female:양,누나,누님,언니,아줌마,아주머니,할머니,아가씨,소저,사저,사매,부인,영애,공주,여사
  any:씨,님,선배,후배,선생,쌤,교수,박사,사장,회장,대표,부장,과장,팀장,실장,대리,대장,헌터,길드장,장로,대협,소협,사부,경,공작,백작,전하,폐하
family_titles: 부인 여사 할아버지 할머니 아저씨 아줌마 아주머니 회장 사장 장로 공작 백작
