\ A B+ tree of integer keys and values.
\ In a leaf, item i is the value of key i. In a branch it is the child to the left of key i,
\ and there is one more item than there are keys.

8 constant widest
0 value capacity   \ the most keys in a node
0 value tree

\ Nodes. Each has room for one key too many, which it holds just before it splits.

: key-count ( node -- n )  @ ;
: leaf? ( node -- flag )  cell+ @ ;
: next-leaf ( node -- addr )  2 cells + ;
: key-slot ( node i -- addr )  3 + cells + ;
: item-slot ( node i -- addr )  widest + 4 + cells + ;
widest 2* 6 + cells constant node-size

: key@ ( node i -- key )  key-slot @ ;
: item@ ( node i -- x )  item-slot @ ;
: item-count ( node -- n )  dup key-count swap leaf? 0= if 1+ then ;
: spare? ( node -- flag )  key-count capacity 2/ > ;
: starved? ( node -- flag )  key-count capacity 2/ < ;
: overfull? ( node -- flag )  key-count capacity > ;

create pool  300 node-size * allot
0 value pool-top
0 value free-nodes

: take-node ( -- node )
  free-nodes ?dup if dup @ to free-nodes exit then
  pool-top dup node-size + to pool-top ;

: new-node ( leaf? -- node )  take-node dup node-size erase  tuck cell+ ! ;
: free-node ( node -- )  free-nodes over !  to free-nodes ;

\ Entries

: squeeze-in ( x addr n -- )
  \ The n cells from addr move up to make room.
  >r dup dup cell+ r> cells move ! ;

: squeeze-out ( addr n -- x )
  \ The n cells after addr move down over it.
  >r dup @ swap dup cell+ swap r> cells move ;

: add-entry { k x node key-place item-place -- }
  k  node key-place key-slot  node key-count key-place - squeeze-in
  x  node item-place item-slot  node item-count item-place - squeeze-in
  1 node +! ;

: take-entry { node key-place item-place -- key x }
  -1 node +!
  node key-place key-slot  node key-count key-place - squeeze-out
  node item-place item-slot  node item-count item-place - squeeze-out ;

: add-first ( key x node -- )  0 0 add-entry ;
: add-last ( key x node -- )  dup key-count over item-count add-entry ;
: take-first ( node -- key x )  0 0 take-entry ;
: take-last ( node -- key x )  dup key-count 1- over item-count 1- take-entry ;

\ Searching

: keys-below { k node -- n }
  node key-count 0 ?do node i key@ k >= if i unloop exit then loop
  node key-count ;

: holds-at? { k node spot -- flag }
  spot node key-count < if node spot key@ k = else false then ;

: child-place { k node -- i }
  k node keys-below  k node 2 pick holds-at? if 1+ then ;

: leaf-for { k -- leaf }
  tree begin dup leaf? 0= while k over child-place item@ repeat ;

\ Moving entries between the children on either side of a parent's key

: siblings ( parent i -- left right )  2dup item@ -rot 1+ item@ ;
: exchange-key ( key addr -- key' )  dup @ -rot ! ;

: pass-right { parent spot -- }
  parent spot siblings { left right }
  left take-last { k x }
  left leaf? if k dup parent spot key-slot ! else k parent spot key-slot exchange-key then
  x right add-first ;

: pass-left { parent spot -- }
  parent spot siblings { left right }
  right take-first { k x }
  left leaf? if right 0 key@ parent spot key-slot !  k
  else k parent spot key-slot exchange-key then
  x left add-last ;

: merge { parent spot -- }
  parent spot item@  parent spot spot 1+ take-entry { left separator right }
  left leaf? if
    right next-leaf @ left next-leaf !
    right key-count 0 ?do right i key@ right i item@ left add-last loop
  else
    separator right 0 item@ left add-last
    right key-count 0 ?do right i key@ right i 1+ item@ left add-last loop
  then
  right free-node ;

\ Inserting

: split-leaf { left -- separator right }
  true new-node { right }
  left key-count 2/ 0 do left take-last right add-first loop
  left next-leaf @ right next-leaf !  right left next-leaf !
  right 0 key@ right ;

: split-branch { left -- separator right }
  false new-node { right }
  left take-last right 0 item-slot !
  capacity 2/ 0 do left take-last rot swap right add-first loop
  right ;

: split-child { parent spot -- }
  parent spot item@ dup leaf? if split-leaf else split-branch then
  parent spot spot 1+ add-entry ;

: put-in-leaf { k x leaf -- }
  k leaf keys-below { spot }
  k leaf spot holds-at? if x leaf spot item-slot ! else k x leaf spot spot add-entry then ;

: put-under { k x node -- }
  node leaf? if k x node put-in-leaf exit then
  k node child-place { spot }
  k x node spot item@ recurse
  node spot item@ overfull? if node spot split-child then ;

: grow ( -- )
  false new-node  tree over 0 item-slot !  dup to tree  0 split-child ;

: put ( key x -- )  tree put-under  tree overfull? if grow then ;

\ Deleting

: lender? { parent spot -- flag }
  spot 0 parent item-count within if parent spot item@ spare? else false then ;

: refill-child { parent spot -- }
  parent spot 1- lender? if parent spot 1- pass-right exit then
  parent spot 1+ lender? if parent spot pass-left exit then
  parent spot 1- 0 max merge ;

: remove-from-leaf { k leaf -- }
  k leaf keys-below { spot }
  k leaf spot holds-at? if leaf spot spot take-entry 2drop then ;

: remove-under { k node -- }
  node leaf? if k node remove-from-leaf exit then
  k node child-place { spot }
  k node spot item@ recurse
  node spot item@ starved? if node spot refill-child then ;

: shrink ( -- )  tree dup 0 item@ to tree free-node ;

: remove ( key -- )
  tree remove-under
  tree leaf? 0= tree key-count 0= and if shrink then ;

\ Printing

: .entry ( leaf i -- )  2dup key@ 0 .r ." =" item@ 0 .r ;

: .range { low high -- }
  low leaf-for begin ?dup while
    dup key-count 0 ?do
      dup i key@ high > if drop cr unloop exit then
      dup i key@ low >= if dup i .entry space then
    loop next-leaf @
  repeat cr ;

: .node { node -- }
  node leaf? if
    ." (" node key-count 0 ?do i if space then node i key@ 0 .r loop ." )"
  else
    ." [" node 0 item@ recurse
    node key-count 0 do space node i key@ . node i 1+ item@ recurse loop ." ]"
  then ;

: obey { command a b -- }
  command case
    1 of a b put endof
    2 of a remove endof
    3 of a b .range endof
    4 of tree .node cr endof
  endcase ;

: run-b-tree ( addr n capacity -- )
  to capacity  pool to pool-top  0 to free-nodes
  true new-node to tree
  cells bounds ?do i @ i cell+ @ i 2 cells + @ obey 3 cells +loop ;
