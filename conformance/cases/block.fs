\ standard: Blocks
65 1 block c!  update flush  1 block c@
  \ standard {"stack": [65]}
65 1 buffer c!  update save-buffers  66 1 block c!  empty-buffers  1 block c@
  \ standard {"stack": [65]}
1 block 1024 blank  s" 7 blk @" 1 block swap move  update  1 load
  \ standard {"stack": [7, 1]}
: put ( addr u n -- ) block dup 1024 blank swap move update ;  s" 7" 1 put  s" 8" 2 put  1 2 thru
  \ standard {"stack": [7, 8]}
1 block 1024 blank s" 1 \ 2" 1 block swap move s" 3 ( 4" 1 block 64 + swap move update 1 load blk @
  \ standard {"stack": [1, 3, 0]}
1 block 1024 blank s\" s\" blk @\" evaluate source nip" 1 block swap move update 1 load
  \ standard {"stack": [0, 1024]}
: put block dup 1024 blank swap move update ; s" 1 refill 9" 1 put s" 2 blk @" 2 put 1 load
  \ standard {"stack": [1, -1, 2, 2]}
: put block dup 1024 blank swap move update ; s" 1 33 load 2" 1 put s" 3 flush 4" 33 put 1 load
  \ standard {"stack": [1, 3, 4, 2]}

\ gforth: Block files
1 block drop update  1 updated?  flush  1 updated?
  \ gforth {"stack": [-1, 0]}
use mine.fb  1 block drop update flush  s" mine.fb" slurp-file nip
  \ gforth {"stack": [2048]}
s" mine.fb" open-blocks  get-block-fid file-size throw
  \ gforth {"stack": [0, 0]}
1 block-offset !  1 block drop update flush  s" blocks.fb" slurp-file nip
  \ gforth {"stack": [1024]}
1 offset !  1 block drop update flush  s" blocks.fb" slurp-file nip
  \ gforth {"stack": [1024]}
c/l l/s * chars/block =
  \ gforth {"stack": [-1]}
: put ( addr u n -- ) block dup 1024 blank swap move update ;
  s" 1 +load --> 9" 1 put  s" 1 1 +thru " 2 put  s" 3" 3 put  1 load
  \ gforth {"stack": [3, 3]}
use lib.fb  1 block 1024 blank  s" 7" 1 block swap move update  use main.fb  s" lib.fb" block-included
  \ gforth {"stack": [7]}
3 block 1024 blank s" : a 1 ;" 3 block swap move update 3 list scr @
  \ gforth {"output": "Screen 3 modified     \n 0 : a 1 ;                                                         \n 1                                                                 \n 2                                                                 \n 3                                                                 \n 4                                                                 \n 5                                                                 \n 6                                                                 \n 7                                                                 \n 8                                                                 \n 9                                                                 \n10                                                                 \n11                                                                 \n12                                                                 \n13                                                                 \n14                                                                 \n15                                                                 \n", "stack": [3]}
1 block 1024 -trailing nip 2 list
  \ gforth {"output": "Screen 2 not modified     \n 0                                                                 \n 1                                                                 \n 2                                                                 \n 3                                                                 \n 4                                                                 \n 5                                                                 \n 6                                                                 \n 7                                                                 \n 8                                                                 \n 9                                                                 \n10                                                                 \n11                                                                 \n12                                                                 \n13                                                                 \n14                                                                 \n15                                                                 \n", "stack": [0]}
3 block drop update flush 0 block c@
  \ gforth {"stack": [0]}
1 block-offset ! 0 block
  \ gforth {"throw": -35}
