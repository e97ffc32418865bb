# A model's own words in Korean. config/words/remarks.py explains the keys.
remarks: '번역(할|해 ?드릴) 수 없|역자 ?주[:)]|^다음은 .{0,12}번역'
refusals: '죄송(하지만|합니다)[,.]? .{0,16}(도와 ?드릴|처리할|제공할) 수 없'
elisions: '(이하|나머지|내용).{0,12}(생략|삭제)|^\W*[생중후]략\W*$'
asides: '번역|세그먼트|용어'
topics: '번역|통역|역주|역자|[생중후]략|삭제|요청|인공 ?지능|(?<![a-z])ai(?![a-z])'
inability: '(수|방법|도리)[가는도이]? ?없|못 ?[하해한합했도돕]|불가능|무리|거절|어렵'
