\ standard: Word lists
wordlist wordlist =
  \ standard {"stack": [0]}
get-current forth-wordlist =
  \ standard {"stack": [-1]}
wordlist dup set-current get-current =
  \ standard {"stack": [-1]}
s" dup" forth-wordlist search-wordlist nip
  \ standard {"stack": [-1]}
s" if" forth-wordlist search-wordlist nip
  \ standard {"stack": [1]}
s" frobnicate" forth-wordlist search-wordlist
  \ standard {"stack": [0]}
s" dup" wordlist search-wordlist
  \ standard {"stack": [0]}
: a 5 ; s" a" forth-wordlist search-wordlist drop execute
  \ standard {"stack": [5]}
wordlist constant w w set-current : a 5 ; s" a" w search-wordlist swap execute
  \ standard {"stack": [-1, 5]}
wordlist constant w w set-current : a 5 ; immediate s" a" w search-wordlist nip
  \ standard {"stack": [1]}
wordlist constant w w set-current : a 5 ; bl word a find nip
  \ standard {"stack": [0]}
wordlist constant w w set-current : a 1 ; : a 2 ; s" a" w search-wordlist drop execute
  \ standard {"stack": [2]}

\ standard: The search order
wordlist constant w : a 1 ; get-order w swap 1+ set-order definitions : a 2 ; a previous a
  \ standard {"stack": [2, 1]}
wordlist constant w get-order w swap 1+ set-order definitions get-current w =
  \ standard {"stack": [-1]}
wordlist constant w get-order w swap 1+ set-order definitions : a 2 ; previous bl word a find nip
  \ standard {"stack": [0]}
: n get-order dup >r 0 ?do drop loop r> ; n also n swap -
  \ standard {"stack": [1]}
: n get-order dup >r 0 ?do drop loop r> ; n also previous n =
  \ standard {"stack": [-1]}
: top get-order over >r 0 ?do drop loop r> ; only forth top forth-wordlist =
  \ standard {"stack": [-1]}
: top get-order over >r 0 ?do drop loop r> ; get-order wordlist swap 1+ set-order forth top forth-wordlist =
  \ standard {"stack": [-1]}
forth-wordlist 1 set-order get-order swap forth-wordlist =
  \ standard {"stack": [1, -1]}
: t 0 set-order get-order only forth ; t
  \ standard {"stack": [0]}
: t -1 set-order forth ; t 1 dup
  \ standard {"stack": [1, 1]}
wordlist constant w w set-current : dup 9 ; forth-wordlist w 2 set-order 1 dup w forth-wordlist 2 set-order 2 dup
  \ standard {"stack": [1, 9, 2, 2]}
wordlist constant w get-order w swap 1+ set-order definitions : hidden 3 ; forth-wordlist set-current : t hidden ; previous t
  \ standard {"stack": [3]}
marker m wordlist set-current m get-current forth-wordlist =
  \ standard {"stack": [-1]}
: n get-order dup >r 0 ?do drop loop r> ; n marker m also also m n =
  \ standard {"stack": [0]}

\ gforth: Vocabularies
order
  \ gforth {"output": "Forth Forth Root     Forth "}
only forth also definitions order
  \ gforth {"output": "Forth Forth Root     Forth "}
vocabulary v also v order
  \ gforth {"output": "v Forth Forth Root     Forth "}
vocabulary v also v definitions order
  \ gforth {"output": "v Forth Forth Root     v "}
get-order nip nip nip
  \ gforth {"stack": [3]}
vocabulary v also v definitions : a 1 ; a previous definitions a
  \ gforth {"throw": -13}
vocabulary v : a 1 ; also v definitions : a 2 ; a forth a
  \ gforth {"stack": [2, 1]}
vocabulary v vocabulary w also v definitions : a 1 ; w definitions : a 2 ; a v a
  \ gforth {"stack": [2, 1]}
vocabulary v v definitions : a 1 ; a dup
  \ gforth {"stack": [1, 1]}
vocabulary v : t also v definitions ; t : a 3 ; a
  \ gforth {"stack": [3]}
vocabulary v also v context @ definitions current @ =
  \ gforth {"stack": [-1]}
wordlist dup >order context @ =
  \ gforth {"stack": [-1]}
wordlist >order definitions : a 1 ; a previous a
  \ gforth {"throw": -13}
only 1 dup
  \ gforth {"throw": -13}
root order
  \ gforth {"output": "Root Forth Root     Forth "}
: t 0 set-order ; t dup
  \ gforth {"throw": -13}
: t 12 0 do also loop ; t 1
  \ gforth {"stack": [1]}
table constant w w set-current : Abc 1 ; s" abc" w search-wordlist s" Abc" w search-wordlist nip
  \ gforth {"stack": [0, -1]}
s" DUP" forth-wordlist search-wordlist nip
  \ gforth {"stack": [-1]}
wordlist >order definitions : one ; : two ; words
  \ gforth {"output": "\ntwo one "}
vocabulary v also v definitions : a 7 ; previous definitions v:a
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [7]}
vocabulary v in v : a 7 ; also v a
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [7]}
wordlist constant w w set-current : a ; s" a" w find-name-in name>string type s" b" w find-name-in
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "a", "stack": [0]}
wordlist constant w : show name>string type ; w set-current : a ; : b ; w ' show map-wordlist
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "ba"}

\ gforth: What a marker does to the search order
vocabulary v marker m also v definitions m order
  \ gforth {"output": "v Forth Forth Root     v "}
vocabulary v also v marker m previous m order
  \ gforth {"output": "Forth Forth Root     Forth "}
marker m vocabulary v also v definitions m order
  \ gforth {"output": "Forth Forth Root     Forth "}

\ gforth: More kinds of word list
cs-vocabulary v also v definitions : a 1 ; a [undefined] A
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [1, -1]}
cs-wordlist dup set-current : a 1 ; >order a [defined] A
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [1, 0]}
: t also seal get-order nip only forth also ; t
  \ gforth {"stack": [1]}
: t also environment context @ previous ; t environment-wordlist =
  \ gforth {"stack": [-1]}
get-current environment-wordlist set-current 7 constant mine set-current s" mine" environment?
  \ gforth {"stack": [7, -1]}
vocabulary fruit also fruit context @ previous .voc
  \ gforth {"output": "fruit "}
wordlist dup set-current : pear ; : plum ; wordlist-words
  \ gforth {"output": "\nplum pear "}
vocabulary v also v definitions : pear ; : plum ; vlist
  \ gforth {"output": "\nplum pear "}

\ gforth: A list goes by the name of its constant
wordlist constant w w >order definitions order
  \ gforth {"output": "w Forth Forth Root     w "}
