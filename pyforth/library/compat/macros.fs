\ Start postponing as ]] does, after compiling a value of this moment as a literal.

: postpone-literal ( x -- )  postpone literal ;
: postpone-2literal ( x1 x2 -- )  postpone 2literal ;
: postpone-fliteral ( F: r -- )  postpone fliteral ;
: postpone-sliteral ( addr u -- )  postpone sliteral ;

: ]]l ( -- )  postpone postpone-literal  postpone ]] ; immediate
: ]]2l ( -- )  postpone postpone-2literal  postpone ]] ; immediate
: ]]fl ( -- )  postpone postpone-fliteral  postpone ]] ; immediate
: ]]sl ( -- )  postpone postpone-sliteral  postpone ]] ; immediate
