\ standard: Trimming and slicing
s" abc  " -trailing type
  \ standard {"output": "abc"}
s"  a b " -trailing type
  \ standard {"output": " a b"}
s"    " -trailing nip
  \ standard {"stack": [0]}
s" " -trailing nip
  \ standard {"stack": [0]}
s\" a\t" -trailing nip
  \ standard {"stack": [2]}
s" hello" 2 /string type
  \ standard {"output": "llo"}
s" hello" 0 /string type
  \ standard {"output": "hello"}
s" hello" 5 /string nip
  \ standard {"stack": [0]}
s" hello" 3 /string -2 /string type
  \ standard {"output": "ello"}
create b 3 allot b 3 blank b 3 type
  \ standard {"output": "   "}
create b 1 c, b 0 blank b c@
  \ standard {"stack": [1]}

\ standard: Copying
create b 5 allot s" hello" b swap cmove b 5 type
  \ standard {"output": "hello"}
create b 5 allot s" hello" b swap cmove> b 5 type
  \ standard {"output": "hello"}
create b 5 allot s" abcde" b swap cmove b b 1+ 4 cmove b 5 type
  \ standard {"output": "aaaaa"}
create b 5 allot s" abcde" b swap cmove b 1+ b 4 cmove b 5 type
  \ standard {"output": "bcdee"}
create b 5 allot s" abcde" b swap cmove b b 1+ 4 cmove> b 5 type
  \ standard {"output": "aabcd"}
create b 5 allot s" abcde" b swap cmove b 1+ b 4 cmove> b 5 type
  \ standard {"output": "eeeee"}
create b 8 allot s" abcdefgh" b swap cmove b b 3 + 5 cmove b 8 type
  \ standard {"output": "abcabcab"}
create b 8 allot s" abcdefgh" b swap cmove b 3 + b 5 cmove> b 8 type
  \ standard {"output": "ghfghfgh"}
create b 1 c, 2 c, b b 1+ 0 cmove b b 1+ 0 cmove> b 1+ c@
  \ standard {"stack": [2]}

\ standard: Comparing and searching
s" abc" s" abc" compare
  \ standard {"stack": [0]}
s" abc" s" abd" compare
  \ standard {"stack": [-1]}
s" abd" s" abc" compare
  \ standard {"stack": [1]}
s" ab" s" abc" compare
  \ standard {"stack": [-1]}
s" abc" s" ab" compare
  \ standard {"stack": [1]}
s" b" s" abc" compare
  \ standard {"stack": [1]}
s" " s" " compare
  \ standard {"stack": [0]}
s" " s" a" compare
  \ standard {"stack": [-1]}
s" A" s" a" compare
  \ standard {"stack": [-1]}
s" hello world" s" wor" search . type
  \ standard {"output": "-1 world"}
s" hello" s" hello" search . type
  \ standard {"output": "-1 hello"}
s" hello" s" xyz" search . type
  \ standard {"output": "0 hello"}
s" hello" s" " search . type
  \ standard {"output": "-1 hello"}
s" " s" a" search nip nip
  \ standard {"stack": [0]}
s" ab" s" abc" search nip nip
  \ standard {"stack": [0]}
s" abab" s" ab" search nip nip
  \ standard {"stack": [-1]}
s" aaab" s" aab" search nip nip
  \ standard {"stack": [-1]}
s" abc" s" c" search nip nip
  \ standard {"stack": [-1]}
s" abc" s" B" search nip nip
  \ standard {"stack": [0]}

\ standard: Compiling strings
: t [ s" abc" ] sliteral ; t type
  \ standard {"output": "abc"}
: t [ s" " ] sliteral ; t nip
  \ standard {"stack": [0]}
create b 65 c, : t [ b 1 ] sliteral ; 66 b c! t type
  \ standard {"output": "A"}
: q [char] | parse postpone sliteral ; immediate : t q say "hi"| type ; t
  \ standard {"output": "say \"hi\""}

\ standard: Substitution
s" plain" pad 80 substitute . type
  \ standard 0.7.3 {"throw": -13}
  \ standard 0.7.9 {"output": "0 plain"}
s" world" s" who" replaces s" hi %who%!" pad 80 substitute . type
  \ standard 0.7.3 {"throw": -13}
  \ standard 0.7.9 {"output": "1 hi world!"}
s" 1" s" a" replaces s" 22" s" b" replaces s" %a%%b%%a%" pad 80 substitute . type
  \ standard 0.7.3 {"throw": -13}
  \ standard 0.7.9 {"output": "3 1221"}
s" 1" s" a" replaces s" 2" s" a" replaces s" %a%" pad 80 substitute . type
  \ standard 0.7.3 {"throw": -13}
  \ standard 0.7.9 {"output": "1 2"}
s" " s" a" replaces s" <%a%>" pad 80 substitute . type
  \ standard 0.7.3 {"throw": -13}
  \ standard 0.7.9 {"output": "1 <>"}
s" %a%" s" a" replaces s" %a%" pad 80 substitute . type
  \ standard 0.7.3 {"throw": -13}
  \ standard 0.7.9 {"output": "1 %a%"}
s" 100%% sure" pad 80 substitute . type
  \ standard 0.7.3 {"throw": -13}
  \ standard 0.7.9 {"output": "0 100% sure"}
s" %unknown%" pad 80 substitute . type
  \ standard 0.7.3 {"throw": -13}
  \ standard 0.7.9 {"output": "0 %unknown%"}
s" 50% off" pad 80 substitute . type
  \ standard 0.7.3 {"throw": -13}
  \ standard 0.7.9 {"output": "0 50% off"}
s" too long" pad 3 substitute nip nip 0<
  \ standard 0.7.3 {"throw": -13}
  \ standard 0.7.9 {"stack": [-1]}
s" a%b%%" pad unescape type
  \ standard 0.7.3 {"throw": -13}
  \ standard 0.7.9 {"output": "a%%b%%%%"}
s" " pad unescape nip
  \ standard 0.7.3 {"throw": -13}
  \ standard 0.7.9 {"stack": [0]}

\ gforth: Predicates
s" abc" s" abc" str= s" abc" s" abC" str= s" ab" s" abc" str=
  \ gforth {"stack": [-1, 0, 0]}
s" " s" " str=
  \ gforth {"stack": [-1]}
s" abc" s" abd" str< s" abc" s" abc" str< s" b" s" abc" str<
  \ gforth {"stack": [-1, 0, 0]}
s" hello" s" he" string-prefix? s" he" s" hello" string-prefix? s" he" s" " string-prefix?
  \ gforth {"stack": [-1, 0, -1]}
s" hello" s" lo" string-suffix? s" hello" s" he" string-suffix?
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1, 0]}
s" Hello" s" hELLO" capscompare s" a" s" B" capscompare s" ab" s" A" capscompare
  \ gforth {"stack": [0, -1, 1]}
s" Hello" s" LL" capssearch nip nip
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1]}
s" Hello" s" hE" capsstring-prefix?
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1]}
s\" \xff" s" a" compare
  \ gforth {"stack": [1]}
char a toupper char Z toupper char 1 toupper char { toupper 233 toupper
  \ gforth {"stack": [65, 90, 49, 123, 233]}
char 7 digit?
  \ gforth {"stack": [7, -1]}
char a digit?
  \ gforth {"stack": [0]}
char a hex digit? decimal
  \ gforth {"stack": [10, -1]}

\ gforth: Scanning
s" a,b,c" char , scan type
  \ gforth {"output": ",b,c"}
s" abc" char x scan nip
  \ gforth {"stack": [0]}
s" aab" 354 scan nip  s" aab" -158 scan nip
  \ gforth 0.7.3 {"stack": [0, 0]}
  \ gforth 0.7.9 {"stack": [1, 1]}
s" aab" 353 skip nip  s" aab" -159 skip nip
  \ gforth 0.7.3 {"stack": [3, 3]}
  \ gforth 0.7.9 {"stack": [1, 1]}
s" aab" 353 scan-back nip
  \ gforth {"stack": [0]}
: t s" 353 parse xaya" evaluate nip ; defer ya ' noop is ya t
  \ gforth {"stack": [4]}
: t s" -159 parse xaya" evaluate nip ; defer ya ' noop is ya t
  \ gforth 0.7.3 {"stack": [4]}
  \ gforth 0.7.9 {"stack": [1]}
: t s" 353 word xaya" evaluate c@ ; defer ya ' noop is ya t
  \ gforth 0.7.3 {"stack": [4]}
  \ gforth 0.7.9 {"stack": [1]}
: t s" 187 parse a»" evaluate nip ; t
  \ gforth 0.7.3 {"stack": [2]}
  \ gforth 0.7.9 {"stack": [1]}
s" " bl scan nip
  \ gforth {"stack": [0]}
s"    abc " bl skip type
  \ gforth {"output": "abc "}
s" xxx" char x skip nip
  \ gforth {"stack": [0]}
s" abc" char x skip type
  \ gforth {"output": "abc"}
s" a/b/c" char / scan-back type
  \ gforth {"output": "a/b/"}
s" abc" 5 /string nip
  \ gforth {"stack": [-2]}
s" abc" 5 safe/string nip
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [0]}
s" abc" 1 safe/string type
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "bc"}
s" key=value=x" char = $split type space type
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "value=x key"}
s" none" char = $split nip -rot type
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "none", "stack": [0]}
s" 1200" -zeros type
  \ gforth {"output": "12"}
: t bounds ?do i c@ toupper emit loop ; s" Shout!" t
  \ gforth {"output": "SHOUT!"}

\ gforth: Building strings
s" abc" pad place pad count type
  \ gforth {"output": "abc"}
s" " pad place pad c@
  \ gforth {"stack": [0]}
s" ab" pad place s" cd" pad +place pad count type
  \ gforth {"output": "abcd"}
s" ab" s" cd" s+ type
  \ gforth {"output": "abcd"}
s" " s" " s+ nip
  \ gforth {"stack": [0]}
s" ab" s" cd" s+ drop free
  \ gforth {"stack": [0]}
s" ab" save-mem s" cd" append type
  \ gforth {"output": "abcd"}
0 0 s" ab" append s" c" append type
  \ gforth {"output": "abc"}
create s ," text" s count type
  \ gforth {"output": "text"}
here ," abc" here swap -
  \ gforth 0.7.3 {"stack": [8]}
  \ gforth 0.7.9 {"stack": [4]}
create s s" abc" string, s count type
  \ gforth {"output": "abc"}
create s s" abc" s, s count type
  \ gforth 0.7.3 {"output": "abc"}
  \ gforth 0.7.9 {"throw": -13}
create s s" abc" mem, s 3 type
  \ gforth {"output": "abc"}
create z 104 c, 105 c, 0 c, z cstring>sstring type
  \ gforth {"output": "hi"}
: t 12 . ." x" ; ' t >string-execute type
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "12 x"}
: t 12 . ." x" ; ' t $tmp type
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "12 x"}
: t .\" a\tb\n" ; t
  \ gforth {"output": "a\tb\n"}
.\" \x41\"\\"
  \ gforth {"output": "A\"\\"}

\ gforth: Strings to numbers
s" 123" s>number?
  \ gforth {"stack": [123, 0, -1]}
s" -123" s>number?
  \ gforth {"stack": [-123, -1, -1]}
s" 12x" s>number? nip nip
  \ gforth {"stack": [0]}
s" " s>number? nip nip
  \ gforth {"stack": [0]}
s" -" s>number? nip nip
  \ gforth {"stack": [0]}
s" $ff" s>number?
  \ gforth {"stack": [255, 0, -1]}
s" 1.5" s>number? dpl @
  \ gforth {"stack": [15, 0, -1, 1]}
s" +5" s>number? nip nip
  \ gforth {"stack": [0]}
s"  5" s>number? nip nip
  \ gforth {"stack": [0]}
s" 'a'" s>number?
  \ gforth {"stack": [97, 0, -1]}
s" ff" hex s>number? decimal
  \ gforth {"stack": [255, 0, -1]}
s" 42" s>number
  \ gforth {"stack": [42, 0]}
s" 42" s>unumber?
  \ gforth {"stack": [42, 0, -1]}
s" -42" s>unumber? nip nip
  \ gforth {"stack": [-1]}
s" 42" snumber?
  \ gforth {"stack": [42, -1]}
s" 4.2" snumber?
  \ gforth {"stack": [42, 0, 2]}
s" x" snumber?
  \ gforth {"stack": [0]}

\ gforth: String variables
variable s s" hello" s $! s $@ type
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "hello"}
variable s s $@ nip s $@len
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [0, 0]}
variable s s" long text" s $! s" x" s $! s $@ type
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "x"}
variable s s" ab" s $! s" cd" s $+! s $@ type s $@len
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "abcd", "stack": [4]}
variable s s" ab" s $+! s $.
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "ab"}
variable s char a s c$+! char b s c$+! s $.
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "ab"}
variable s s" hello" s $! 2 s $!len s $.
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "he"}
variable s s" hello" s $! s 1 3 $del s $.
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "ho"}
variable s s" held" s $! s" lo wor" s 3 $ins s $.
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "hello word"}
variable s s" abc" s $! s $free s $@len s @
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [0, 0]}
variable s s" abc" s $! s $off s $@len
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [0]}
variable s s $init s $@len
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [0]}
variable s s" abc" s $! s $@ 1 /string s $! s $.
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "bc"}
$variable s s" abc" s $! s $.
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "abc"}
variable s : t 1 . 2 . ; ' t s $exec s $@ type
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "1 2 "}
variable s s" a b c" s $! : t type cr ; s bl ' t $iter
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "a\nb\nc\n"}
variable s : t 3000 0 do s" ab" s $+! loop ; t s $@len
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [6000]}
variable a s" x" 0 a $[]! s" yz" 2 a $[]! a $[]# 2 a $[]@ type 1 a $[]@ nip
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "yz", "stack": [3, 0]}
variable a s" x" a $+[]! s" y" a $+[]! s" z" 1 a $[]+! a $[].
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "x\nyz\n"}
variable a s" x" a $+[]! s" y" a $+[]! a ' type $[]map
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "xy"}
variable a 1 a >stack 2 a >stack a stack> a stack>
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [2, 1]}
variable a 1 a >stack 2 a >back a get-stack
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [2, 1, 2]}
variable a 1 2 3 3 a set-stack a back> a stack#
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [1, 2]}

\ gforth: Editing buffers and paths
pad 5 blank s" abc" pad 5 insert s" 123" pad 5 insert pad 5 type
  \ gforth {"output": "123ab"}
s" hello" pad swap move pad 5 2 delete pad 5 type
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "llo  "}
s" a/b/c.x" basename type s" c" basename type s" a/" basename nip
  \ gforth {"output": "c.xc", "stack": [0]}
s" a/b/c.x" dirname type s" c" dirname nip
  \ gforth {"output": "a/b/", "stack": [0]}
here s" abc" save-mem-dict 2dup type drop =
  \ gforth {"output": "abc", "stack": [-1]}
variable s s" hello" s $! s" !!" 2 s $+!len swap move s $.
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "hello!!"}
$[]variable a s" x" a $+[]! a $[]# a $[]free a $[]#
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [1, 0]}
variable a s" x" 2 a $[] $! a $[]# 2 a $[]@ type
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "x", "stack": [3]}
4 stack: s 1 s >stack 2 s >stack s stack> s stack#
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [2, 1]}

\ gforth: Before the start of a string
s" hello" 2 /string -1 safe/string type
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "llo"}

\ gforth: Out of range
-7 toupper 353 toupper
  \ gforth 0.7.3 {"stack": [249, 65]}
  \ gforth 0.7.9 {"stack": [-7, 353]}
s" plain" pad 3 substitute . type
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "-78 pla"}

\ gforth: A failed conversion gives what it had read
s" 12x" s>number?  s" -7 " s>number?  s" $1fx" s>number?  s" 1.2.3x4" s>number?
  \ gforth {"stack": [12, 0, 0, 7, 0, 0, 31, 0, 0, 123, 0, 0]}
s" 'ab" s>number?  s" 1_2x" s>number?  s" .5x" s>number?  s" x" s>number?
  \ gforth 0.7.3 {"stack": [97, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0]}
  \ gforth 0.7.9 {"stack": [97, 0, 0, 12, 0, 0, 5, 0, 0, 0, 0, 0]}
s" 12x" s>number
  \ gforth {"stack": [12, 0]}

\ gforth: A word that stops early does not read the rest
s"  a" s" x" s+ drop 99 bl skip nip
  \ gforth {"stack": [98]}
s" ab c" drop -1 bl scan nip  s"   x" drop -1 bl skip nip
  \ gforth {"stack": [-3, -3]}
s" abc" drop -1 s" abd" compare
  \ gforth {"stack": [-1]}
s" abc" drop 99999999999 s" c" search nip nip
  \ gforth {"stack": [-1]}
s" abc" drop 99999999999 s" ab" string-prefix?
  \ gforth {"stack": [-1]}
0 5 bl scan
  \ gforth {"throw": -9}

\ gforth: Dynamic strings, stacks and substitution
variable s  "hello" s $!  "XY" s 1 $over  s $.
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "hXYlo"}
variable s "hello" s $! "1234" s 3 $over s $. "ab" s 9 $over s $.
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "hel1234hel1234  ab"}
5 $padding
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [32]}
4 stack constant s  5 s >stack  s stack>
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [5]}
variable s  1 2 3 2 4 s set-stack  2 s -stack  s get-stack
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [1, 3, 2]}
variable s  1 2 2 s set-stack  9 2 s +after  s get-stack
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [1, 9, 2, 3]}
"ab" ',' $split nosplit? >r 2drop 2drop r>
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1]}
"a,b" ',' $split nosplit? nip nip nip nip "ab," ',' $split nosplit? nip nip nip nip
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [0, 0]}
s" ab" drop c@+ nip
  \ gforth 0.7.3 {"stack": [97]}
  \ gforth 0.7.9 {"throw": -13}
s" ab" s" AB" drop capscomp
  \ gforth 0.7.3 {"stack": [0]}
  \ gforth 0.7.9 {"throw": -13}
"x" "name" replaces  "name" macros-wordlist search-wordlist drop execute type
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "x"}
replacer: who "you" ;  "hi %who%" pad 20 substitute drop type
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "hi you"}
"you" "who" replaces  "hi %who%" $substitute drop type
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "hi you"}
"you" "who" replaces  "hi %who%" .substitute
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "hi you", "stack": [1]}
"a" "x" replaces "b" "x" replaces "%x% %y% %% 5%" .substitute
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "b %y% % 5%", "stack": [1]}
"5%" $unescape type
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "5%%"}
l" hi" native@ type
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "hi"}
locale: de  locales:de  "hallo" l" hi" locale!  l" hi" locale@ type  also locales default previous
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "hallo"}
l" hi" drop .locale-csv
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "\"program\",\"default\"\n\"hi\",\"\"\n"}
locale: de  locales:de  "ja" l" yes" locale!  locale-csv-out t.csv
  "nein" l" yes" locale!  locale-csv t.csv  l" yes" locale@ type
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "ja"}
locale: de locales:de "hallo" l" hi" locale! locale: de_AT locales:de_AT l" hi" locale@ type l" x,y" locale@ type locales:default l" hi" locale@ type .locale-csv
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "hallox,yhi\"program\",\"default\",\"de\",\"de_AT\"\n\"hi\",\"\",\"hallo\",\"\"\n\"x,y\",\"\",\"\",\"\"\n"}
: t l" a" ; l" b" t l" a"
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [2, 1, 1]}
s\" \xff" drop xc@ invalid-char =
  \ gforth 0.7.3 {"throw": -2050}
  \ gforth 0.7.9 {"stack": [-1]}
233 u8emit
  \ gforth {"output": "é"}
233 u8len
  \ gforth {"stack": [2]}
s" é" u8addrlen
  \ gforth {"stack": [2]}
s" é" drop u8@+ nip
  \ gforth {"stack": [233]}
s" é" drop u8@
  \ gforth {"stack": [233]}
s" éa" x@+/string rot drop
  \ gforth {"stack": [1, 233]}
s" éa" xc@+? rot drop
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [1, 233]}
s" éa" u8@+? rot drop
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [1, 233]}
s\" \xff\xfeab" xc@+? rot drop s\" \xc3" xc@+? rot drop
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [3, 65533, 0, 65533]}
233 pad u8!+ pad -
  \ gforth {"stack": [2]}
233 pad 1 u8!+? nip nip
  \ gforth {"stack": [0]}
s" é" drop dup u8>> dup u8<< rot - swap drop
  \ gforth {"stack": [0]}
s" éa" +u8/string type
  \ gforth {"output": "a"}
s" aé" u8\string- type
  \ gforth {"output": "a"}
s" aé" 1- -u8trailing-garbage type
  \ gforth {"output": "a"}

\ gforth: Small helpers
s" abc" +string type
  \ gforth {"output": "bc"}
s" -5" sign? -rot type
  \ gforth {"output": "5", "stack": [-1]}
s" 1.5e" sfnumber
  \ gforth {"stack": [-1], "floats": ["1.5"]}
s" x" sfnumber s" 1.5" sfnumber s" 5" sign? nip nip
  \ gforth 0.7.3 {"stack": [0, 0, 0]}
  \ gforth 0.7.9 {"stack": [0, -1, 0], "floats": ["1.5"]}
65 (emit)
  \ gforth {"output": "A"}
s" ab" (type)
  \ gforth {"output": "ab"}
variable head  0 head !  align head linked 7 ,  head @ cell+ @
  \ gforth {"stack": [7]}
buffers
  \ gforth {"stack": [32]}
