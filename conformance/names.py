"""Record the names that a gforth has, in the form of pyforth/names/.

python -m conformance.names gforth > pyforth/names/0.7.3.txt
"""

import argparse
import subprocess

_LISTER = """
warnings off  get-order wordlist swap 1+ set-order definitions
[defined] compile-only? [if]
  : walk ( xt wid -- ) traverse-wordlist ;
[else]
  : compile-only? ( nt -- f ) cell+ @ restrict-mask and ;
  : walk { xt wid -- } wid wordlist-id begin @ dup while dup xt execute drop repeat drop ;
[then]
[undefined] obsolete? [if]  : obsolete? ( nt -- f ) drop false ;  [then]
: entry ( nt -- true )
  dup name>string type space
  dup name>comp nip ['] compile, <> if ." i" then
  dup compile-only? if ." c" then  obsolete? if ." o" then cr true ;
' entry forth-wordlist walk bye
"""


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m conformance.names", description=__doc__)
    parser.add_argument("gforth", help="the gforth to ask")
    command = [parser.parse_args().gforth, "-e", " ".join(_LISTER.split())]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    # The newest definition of a name is listed first, and is the one that counts.
    flags = dict(line.lower().split(" ") for line in reversed(lines) if line.count(" ") == 1)
    for name in sorted(flags):
        print(f"{name} {flags[name]}".rstrip())


if __name__ == "__main__":
    main()
