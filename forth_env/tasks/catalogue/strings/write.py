"""Strings: scanning, rewriting, comparing, encoding and parsing text."""

import base64
import csv
import json
import posixpath
import re
import string
from itertools import combinations, cycle, groupby

from forth_env.tasks.authoring import Category, Prints
from forth_env.tasks.bans import LOCALS, MEMORY_BUT_READING
from forth_env.tasks.draw import Draw

task = Category("strings")

_MIXED = string.ascii_letters + "azAZ@[`{ 09.,     "
"""Letters, with the ends of both ranges and the characters just outside them."""

_IN_QUOTES = ["a", "b", " ", ",", '""']
_PATH_PARTS = ["a", "bc", "d.e", "...", ".f", "..", "..", "..", ".", ""]
_JSON_ATOMS = ["true", "false", "null", "0", "-12", "3.50", "1e-7", '""', '"a]"', r'"\n\"\u00e9"']


def _joined(r: Draw, fewest: int, most: int, pieces: list[str], between: str = "") -> str:
    return between.join(r.choice(pieces) for _ in range(r.between(fewest, most)))


def _altered(r: Draw, text: str, alphabet: str) -> str:
    """The text with at most one character inserted, removed or replaced."""
    cut = r.between(0, len(text))
    return text[:cut] + r.text(0, 1, alphabet) + text[cut + r.between(0, 1) :]


@task(
    "last-char",
    tier=0,
    description="( addr u -- char ) The last character of a non-empty ASCII string.",
    reference=": last-char ( addr u -- char ) + 1- c@ ;",
    examples=["forth", "A1"],
    edges=["x"],
    inputs=lambda r: r.text(1, 12, _MIXED),
)
def last_char(text: str) -> int:
    return ord(text[-1])


@task(
    "space-out",
    tier=0,
    description="""( addr u -- ) Print each character of an ASCII string followed by one space. The
        string may be empty.""",
    reference=": space-out ( addr u -- ) bounds ?do i c@ emit space loop ;",
    examples=["abc", "Hi!"],
    edges=["", " "],
    inputs=lambda r: r.text(1, 12, _MIXED),
)
def space_out(text: str) -> Prints:
    return Prints("".join(f"{c} " for c in text))


@task(
    "count-vowels",
    tier=1,
    description="""( addr u -- n ) Count the letters a, e, i, o and u, in either case, in an ASCII
        string that may be empty.""",
    reference="""
        : vowel? ( char -- flag ) s" aeiouAEIOU" rot scan nip 0> ;
        : count-vowels ( addr u -- n ) 0 -rot bounds ?do i c@ vowel? - loop ;""",
    examples=["banana", "Open Issue"],
    edges=["", "aeiouAEIOU", "rhythm"],
    inputs=lambda r: r.text(1, 24, _MIXED + "aeiouEIOU"),
)
def count_vowels(text: str) -> int:
    return sum(c in "aeiou" for c in text.lower())


@task(
    "trim-blanks",
    tier=1,
    description="""( addr u -- addr2 u2 ) Leave the string without the spaces at its start and its
        end. The string and the result may be empty.""",
    reference=": trim-blanks ( addr u -- addr2 u2 ) bl skip -trailing ;",
    examples=["  two words ", "x  "],
    edges=["", " ", "    ", "x"],
    inputs=lambda r: r.text(0, 3, " ") + r.text(1, 9, _MIXED) + r.text(0, 3, " "),
)
def trim_blanks(text: str) -> str:
    return text.strip(" ")


@task(
    "rot13",
    tier=1,
    description="""( addr u -- ) Print an ASCII string with every letter moved 13 places round the
        alphabet, keeping its case. Other characters are printed as they are.""",
    reference="""
        : rotate ( char -- char2 )
          dup 32 or 'a' - dup 26 u< if 13 < if 13 + else 13 - then else drop then ;
        : rot13 ( addr u -- ) bounds ?do i c@ rotate emit loop ;""",
    examples=["Hello, World", "nop"],
    edges=["", "amnzAMNZ", "@[`{"],
    inputs=lambda r: r.text(1, 16, _MIXED),
)
def rot13(text: str) -> Prints:
    return Prints("".join(_shifted(c, 13) for c in text))


def _shifted(c: str, places: int) -> str:
    first = ord("A" if c.isupper() else "a")
    return chr(first + (ord(c) - first + places) % 26) if c.isalpha() else c


@task(
    "count-words",
    tier=1,
    description="""( addr u -- n ) Count the words of a printable ASCII string, which may be empty.
        A word is a longest run of characters other than the space.""",
    reference="""
        : count-words ( addr u -- n )
          0 >r begin bl skip dup while bl scan r> 1+ >r repeat 2drop r> ;""",
    examples=["one two", "  a  b c "],
    edges=["", "   ", "x"],
    inputs=lambda r: r.text(1, 24, "abc!,   "),
)
def count_words(text: str) -> int:
    return len(text.split())


@task(
    "common-prefix",
    tier=1,
    description="""( addr1 u1 addr2 u2 -- n ) The length of the longest string that both ASCII
        strings start with. Case matters, and either may be empty.""",
    reference="""
        : common-prefix { a u1 b u2 -- n }
          u1 u2 min dup 0 ?do a i + c@ b i + c@ <> if drop i leave then loop ;""",
    examples=[("flower", "flow"), ("abc", "axc")],
    edges=[("", ""), ("", "a"), ("same", "same"), ("a", "A"), ("aaAbbbbA", "aaAbbbbA")],
    inputs=lambda r: (text := r.text(1, 10, "abAB"), _altered(r, text, "abc")),
)
def common_prefix(a: str, b: str) -> int:
    return max(n for n in range(len(a) + 1) if b.startswith(a[:n]))


@task(
    "palindrome?",
    tier=2,
    description="""( addr u -- flag ) Leave -1 if the letters of an ASCII string read the same
        backwards, ignoring case and every character that is not a letter, or else 0. A string with
        no letters counts as a palindrome. It has at most 30 characters.""",
    reference="""
        create letters 30 allot
        : gather ( addr u -- n )
          0 -rot bounds ?do
            i c@ 32 or dup 'a' - 26 u< if over letters + c! 1+ else drop then
          loop ;
        : palindrome? ( addr u -- flag )
          gather { n } true n 0 ?do letters i + c@ letters n + i - 1- c@ = and loop ;""",
    examples=["Never odd or even", "abca"],
    edges=["", "?!", "x", "az", "a1a2", "@a[", "Zaz{"],
    inputs=lambda r: (
        (half := r.text(1, 9, "abzAZ ,")) + _altered(r, half[::-1].swapcase(), "abz`{1")
    ),
)
def is_palindrome(text: str) -> bool:
    letters = [c for c in text.lower() if c.isalpha()]
    return letters == letters[::-1]


@task(
    "anagram?",
    tier=2,
    description="""( addr1 u1 addr2 u2 -- flag ) Leave -1 if two strings of lower-case letters and
        spaces hold each letter equally often, or else 0. Spaces do not count, and either string may
        be empty.""",
    reference="""
        create surplus 128 cells allot
        : tally { addr u n -- } addr u bounds ?do n i c@ cells surplus + +! loop ;
        : anagram? ( addr1 u1 addr2 u2 -- flag )
          surplus 128 cells erase 1 tally -1 tally
          0 'z' 1+ 'a' do i cells surplus + @ or loop 0= ;""",
    examples=[("dormitory", "dirty room"), ("aab", "abb")],
    edges=[("", ""), (" ", ""), ("a", ""), ("", "z"), ("ad", "bc"), ("aa", "bb")],
    inputs=lambda r: (
        text := r.text(2, 10, "abcmyz "),
        _altered(r, "".join(r.shuffled(text)), "a "),
    ),
)
def is_anagram(a: str, b: str) -> bool:
    return sorted(a.replace(" ", "")) == sorted(b.replace(" ", ""))


@task(
    "title-case",
    tier=2,
    description="""( addr u -- ) Print an ASCII string with the first letter of every run of letters
        in upper case and its other letters in lower case. Any character that is not a letter ends a
        run, and is printed as it is.""",
    reference="""
        : letter? ( char -- flag ) 32 or 'a' - 26 u< ;
        : title-case ( addr u -- )
          false -rot bounds ?do
            i c@ letter? if i c@ 32 or swap 0= if 32 - then emit true
            else drop i c@ emit false then
          loop drop ;""",
    examples=["hello WORLD", "o'neil-2nd"],
    edges=["", "z", "@a[b`c{d"],
    inputs=lambda r: r.text(1, 20, _MIXED),
)
def title_case(text: str) -> Prints:
    return Prints(text.title())


@task(
    ".run-lengths",
    tier=2,
    description="""( addr u -- ) Print a string of letters with every run of two or more equal
        letters replaced by its length in decimal and the letter. A lone letter is printed alone.
        Case matters, and the string may be empty.""",
    reference="""
        : .run-lengths ( addr u -- )
          begin dup while
            over c@ >r tuck r@ skip rot over -
            dup 1 > if 0 .r else drop then r> emit
          repeat 2drop ;""",
    examples=["aaabcc", "xyz"],
    edges=["", "a", "aA", "b" * 12],
    inputs=lambda r: _joined(r, 1, 7, ["a", "b", "B", "aa", "ccc", "ddddd"]),
)
def print_run_lengths(text: str) -> Prints:
    runs = [(len(list(run)), c) for c, run in groupby(text)]
    return Prints("".join(f"{n}{c}" if n > 1 else c for n, c in runs))


@task(
    "count-overlapping",
    tier=2,
    description="""( text u1 part u2 -- n ) Count the positions in text at which the non-empty
        string part occurs. Occurrences may overlap, and text may be empty or shorter than part.""",
    reference="""
        : count-overlapping ( text u1 part u2 -- count ) { part n }
          0 -rot begin part n search while 1 /string rot 1+ -rot repeat 2drop ;""",
    examples=[("banana", "ana"), ("abc", "x")],
    edges=[("", "a"), ("a", "aa"), ("aaaa", "aa"), ("ab", "ab")],
    inputs=lambda r: (r.text(4, 24, "aab"), r.text(1, 3, "aab")),
)
def count_overlapping(text: str, part: str) -> int:
    return sum(text.startswith(part, i) for i in range(len(text)))


@task(
    "vigenere",
    tier=2,
    description="""( text u1 key u2 -- ) Print the ASCII text with each letter moved forwards round
        the alphabet, keeping its case, by the next letter of key, where `a` is 0 and `z` is 25. The
        key is non-empty lower-case letters and starts again when it runs out. Other characters are
        printed as they are and do not use up a key letter.""",
    reference="""
        : shift { char key -- char2 }
          char 31 and 1- key 'a' - + 26 mod 1+ char 96 and + ;
        : vigenere { text u key n -- }
          0 text u bounds ?do
            i c@ dup 32 or 'a' - 26 u< if over n mod key + c@ shift swap 1+ swap then emit
          loop drop ;""",
    examples=[("Attack at dawn", "lemon"), ("xyz", "c")],
    edges=[("", "k"), ("azAZ", "z"), ("@[`{a", "bc")],
    inputs=lambda r: (r.text(1, 18, _MIXED), r.text(1, 5)),
)
def vigenere(text: str, key: str) -> Prints:
    shifts = cycle(ord(c) - ord("a") for c in key)
    return Prints("".join(_shifted(c, next(shifts)) if c.isalpha() else c for c in text))


@task(
    "luhn-digit",
    tier=2,
    description="""( addr u -- digit ) The string holds decimal digits and spaces, which are
        ignored. Double the last digit and every second one before it, taking 9 from any result
        above 9, and add up all the digits. Leave the number from 0 to 9 that brings the total to a
        multiple of 10. With no digits it is 0.""",
    reference="""
        : doubled ( digit -- n ) 2* dup 9 > if 9 - then ;
        : luhn-digit ( addr u -- digit )
          0 0 2swap bounds ?do
            i c@ bl <> if swap i c@ '0' - tuck doubled + -rot + swap then
          loop nip negate 10 mod ;""",
    examples=["7992739871", "4 5"],
    edges=["", " ", "0", "5", "4", "9 9 "],
    inputs=lambda r: r.text(1, 18, string.digits + "  "),
)
def luhn_digit(text: str) -> int:
    digits = [int(c) for c in reversed(text) if c != " "]
    return -(sum(sum(divmod(2 * d, 10)) for d in digits[::2]) + sum(digits[1::2])) % 10


def _brackets(r: Draw) -> str:
    text = ""
    for _ in range(r.between(1, 9)):
        cut = r.between(0, len(text))
        text = text[:cut] + r.choice(["()", "[]", "{}", "x"]) + text[cut:]
    return _altered(r, text, "()[]{}")


@task(
    "bracket-fault",
    tier=3,
    description="""( addr u -- index ) Check the nesting of `()`, `[]` and `{}` in an ASCII string
        of up to 30 characters, ignoring the others. Leave the 0-based index of the first closing
        bracket that does not match the innermost one open, or that finds none open. If there is no
        such bracket, leave the index of the innermost bracket still open at the end, or else
        -1.""",
    reference="""
        : one-of? ( char addr u -- flag ) rot scan nip 0> ;
        : closes? ( closer opener -- flag ) - 1 3 within ;
        : discard ( -1 index.. -- ) begin 0< until ;
        : bracket-fault { addr u -- index }
          -1 u 0 ?do
            addr i + c@ { char }
            char s" ([{" one-of? if i then
            char s" )]}" one-of? if
              dup 0< if discard i unloop exit then
              addr + c@ char swap closes? 0= if discard i unloop exit then
            then
          loop dup >r discard r> ;""",
    examples=["a(b[c])", "(]", "{()[x"],
    edges=["", ")", "(", "([)]", "(()", "())("],
    inputs=_brackets,
)
def bracket_fault(text: str) -> int:
    opened = []
    for i, c in enumerate(text):
        if c in "([{":
            opened.append(i)
        elif c in ")]}" and not (opened and text[opened.pop()] + c in ("()", "[]", "{}")):
            return i
    return opened[-1] if opened else -1


@task(
    "reverse-words",
    tier=3,
    description="""( addr u -- ) Print a printable ASCII string with its words in reverse order,
        while the runs of spaces before, between and after them keep their original order and
        lengths. A word is a longest run of other characters.""",
    reference="""
        : last-word ( addr u -- addr u2 word u3 )
          -trailing dup >r
          begin dup while 2dup + 1- c@ bl <> while 1- repeat then
          2dup + over r> swap - ;
        : reverse-words ( addr u -- )
          2dup begin
            tuck bl skip rot over - spaces dup
          while
            bl scan 2swap last-word type 2swap
          repeat 2drop 2drop ;""",
    examples=["one two  three", " a bc"],
    edges=["", "  ", "x", "x ", "  ab   c "],
    inputs=lambda r: r.text(3, 24, "abcdef!    "),
)
def reverse_words(text: str) -> Prints:
    words = text.split()
    return Prints(re.sub("[^ ]+", lambda _: words.pop(), text))


@task(
    "expand-tabs",
    tier=3,
    description="""( addr u width -- ) Print an ASCII string with each tab (code 9) replaced by the
        1 to width spaces that reach the next column that is a multiple of width. Columns count from
        0 and start again after each newline (code 10). Leave out all spaces, those from tabs too,
        that would end a line or the text. 1 <= width <= 8.""",
    reference="""
        : expand-tabs { addr u width -- }
          0 0 { column printed }
          addr u bounds ?do
            i c@ case
              9 of column width / 1+ width * to column endof
              10 of cr 0 to column 0 to printed endof
              bl of column 1+ to column endof
              column printed - spaces dup emit column 1+ dup to column to printed
            endcase
          loop ;""",
    examples=[("a\tbc\td", 4), ("x \t\n\ty", 2)],
    edges=[("", 4), ("\t", 4), ("abcd\te", 4), ("a\t\tb", 1), (" \tx  ", 8)],
    inputs=lambda r: (r.text(3, 20, "abcde  \t\t\t\n"), r.between(1, 8)),
)
def expand_tabs(text: str, width: int) -> Prints:
    return Prints("\n".join(line.rstrip() for line in text.expandtabs(width).split("\n")))


@task(
    "edit-distance",
    tier=3,
    description="""( addr1 u1 addr2 u2 -- n ) The fewest insertions, removals and replacements of
        one character that turn one string into the other. Each has 0 to 12 lower-case letters.""",
    reference="""
        create row 13 allot
        : cost ( index -- addr ) row + ;
        : next-row { char b n -- }
          0 cost c@ dup 1+ 0 cost c!
          n 0 ?do
            b i + c@ char <> -
            i 1+ cost c@ tuck i cost c@ min 1+ min i 1+ cost c!
          loop drop ;
        : edit-distance { a u b n -- distance }
          n 1+ 0 do i i cost c! loop
          a u bounds ?do i c@ b n next-row loop
          n cost c@ ;""",
    examples=[("kitten", "sitting"), ("ab", "ba")],
    edges=[("", ""), ("", "abc"), ("abc", ""), ("same", "same"), ("abcdefghijkl", "bcdefghijklm")],
    inputs=lambda r: (r.text(1, 10, "abc"), r.text(1, 10, "abcd")),
)
def edit_distance(a: str, b: str) -> int:
    row = list(range(len(b) + 1))
    for x in a:
        above, row = row, [row[0] + 1]
        for j, y in enumerate(b):
            row.append(min(above[j] + (x != y), above[j + 1] + 1, row[j] + 1))
    return row[-1]


@task(
    "longest-palindrome",
    tier=3,
    description="""( addr u -- addr2 u2 ) The longest substring that reads the same backwards; the
        leftmost wins a tie. The string has 0 to 20 lower-case letters.""",
    reference="""
        : widen { addr u left right -- addr2 u2 }
          begin left 0>= right u < and while addr left + c@ addr right + c@ = while
            left 1- to left right 1+ to right
          repeat then
          addr left + 1+ right left - 1- ;
        : longer ( addr1 u1 addr2 u2 -- addr u ) 2 pick over < if 2swap then 2drop ;
        : longest-palindrome { addr u -- addr2 u2 }
          addr 0 u 0 ?do addr u i i widen longer addr u i i 1+ widen longer loop ;""",
    examples=["bananas", "xabbay", "abc"],
    edges=["", "a", "aaaa", "abacdc", "abb"],
    inputs=lambda r: r.text(3, 20, "aabbc"),
)
def longest_palindrome(text: str) -> str:
    parts = [text[i:j] for i, j in combinations(range(len(text) + 1), 2)]
    return max((part for part in parts if part == part[::-1]), key=len, default="")


@task(
    "soundex",
    tier=3,
    description="""( addr u -- ) Print the four-character Soundex code of a non-empty string of
        ASCII letters in either case. The letters bfpv have digit 1, cgjkqsxz 2, dt 3, l 4, mn 5 and
        r 6; the others have none. Print the first letter in upper case, then the digits of the
        later letters. Leave out a digit if the letter before has the same one, looking past any h
        or w, and counting the first letter too. Cut the code to four characters, or pad it with
        `0`.""",
    reference="""
        : sound ( char -- digit ) toupper 'A' - s" 0123012-02245501262301-202" drop + c@ ;
        : soundex { addr u -- }
          addr c@ toupper emit
          3 addr c@ sound { room before }
          addr u bounds do
            i c@ sound { now }
            now '0' > now before <> and room 0> and if now emit room 1- to room then
            now '-' <> if now to before then
          loop
          room 0 ?do '0' emit loop ;""",
    examples=["Robert", "ashcraft", "Pfister"],
    edges=["a", "Tymczak", "hb", "bwb", "bab", "BYB", "xgejiq", "avokuz", "adolen"],
    inputs=lambda r: r.text(2, 9, string.ascii_letters + "hwHWaecks"),
)
def soundex(name: str) -> Prints:
    groups = ["aeiouy", "bfpv", "cgjkqsxz", "dt", "l", "mn", "r"]
    digits = {c: str(digit) for digit, group in enumerate(groups) for c in group}
    sounds = [digits.get(name[0].lower(), "0")] + [
        digits[c] for c in name[1:].lower() if c in digits
    ]
    later = "".join(digit for digit, _ in groupby(sounds))[1:].replace("0", "")
    return Prints(f"{name[0].upper()}{later}000"[:4])


@task(
    "camel>snake",
    tier=3,
    description="""( addr u -- ) Print a string of ASCII letters and digits in lower case, with `_`
        before each upper-case letter that starts a new word. One does so if it follows a lower-case
        letter or a digit, or if it follows an upper-case letter and comes directly before a
        lower-case one. The string may be empty.""",
    reference="""
        : upper? ( char -- flag ) 'A' - 26 u< ;
        : starts-word? { addr u index -- flag }
          index 0= addr index + c@ upper? 0= or if false exit then
          addr index + 1- c@ upper? 0= if true exit then
          index 1+ u < dup if drop addr index + 1+ c@ 'a' >= then ;
        : camel>snake { addr u -- }
          u 0 ?do addr u i starts-word? if '_' emit then addr i + c@ 32 or emit loop ;""",
    examples=["parseHTTPRequest", "Utf8Text"],
    edges=["", "A", "AB", "aZ", "AZa", "AB9", "9A"],
    inputs=lambda r: r.text(2, 14, "abmzABMZ09"),
)
def camel_to_snake(text: str) -> Prints:
    return Prints(re.sub("(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", text).lower())


@task(
    ".base64",
    tier=3,
    description="""( addr u -- ) Print u bytes in Base64, with no line breaks. Every three bytes,
        high bits first, give four digits of six bits, from `A-Z`, `a-z`, `0-9`, `+`, `/` in that
        order. A last group of one or two bytes is filled with zero bits to two or three digits, and
        padded to four characters with `=`. u may be 0.""",
    reference="""
        : .digit ( n -- )
          s" ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/" drop + c@ emit ;
        : .group { addr n -- }
          0 3 0 do 8 lshift i n < if addr i + c@ + then loop
          4 0 do i n > if '=' emit else dup 18 i 6 * - rshift 63 and .digit then loop drop ;
        : .base64 { addr u -- } u 0 ?do addr i + u i - .group 3 +loop ;""",
    examples=["Man", "Forth"],
    edges=["", "f", bytearray([0]), bytearray([255, 255, 254, 251])],
    inputs=lambda r: bytearray(r.cells(1, 14, 0, 255)),
)
def print_base64(data: str | bytearray) -> Prints:
    return Prints(base64.b64encode(data.encode() if isinstance(data, str) else data).decode())


@task(
    ".csv-fields",
    tier=4,
    description="""( addr u -- n ) Split one well-formed CSV record, print each field between `[`
        and `]`, and leave the number of fields. Commas separate fields, which may be empty; an
        empty record is one empty field. A field that starts with `"` runs to its closing `"`, which
        a comma or the end follows. In it, commas are text and `""` stands for one `"`. In any other
        field `"` is ordinary text. Spaces are always text.""",
    reference="""
        : at? ( addr u char -- addr u flag ) >r dup if over c@ r> = else r> drop false then ;
        : .until ( addr u char -- addr2 u2 ) >r 2dup r> scan 2swap 2 pick - type ;
        : .quoted ( addr u -- addr2 u2 )
          begin 1 /string '"' .until 1 /string '"' at? while '"' emit repeat ;
        : .field ( addr u -- addr2 u2 ) '[' emit '"' at? if .quoted else ',' .until then ']' emit ;
        : .csv-fields ( addr u -- n )
          1 >r begin .field dup while 1 /string r> 1+ >r repeat 2drop r> ;""",
    examples=["a,b c,", '"x,""y""",z'],
    edges=["", ",", '""', '""""', 'a"b,c""', ' "a,b"', '"a",'],
    inputs=lambda r: ",".join(
        r.choice([r.text(0, 1) and "a" + r.text(0, 3, 'bc "'), f'"{_joined(r, 0, 4, _IN_QUOTES)}"'])
        for _ in range(r.between(1, 5))
    ),
)
def print_csv_fields(record: str) -> Prints:
    fields = next(csv.reader([record])) or [""]
    return Prints("".join(f"[{field}]" for field in fields), len(fields))


@task(
    "justify-text",
    tier=4,
    description="""( addr u width -- ) Set the words of a string, separated by any number of spaces,
        in lines, each ending in a newline. Give each line in turn as many words as fit in width
        with single spaces between them. Then widen its gaps to make it exactly width long, as
        evenly as possible, with the wider gaps on the left. The last line, and a line of one word,
        are not widened and get no trailing spaces. A word longer than width gets a line to itself.
        With no words, print nothing. 1 <= width <= 24.""",
    reference="""
        : word-length ( addr u -- n ) tuck bl scan nip - ;
        : skip-word ( addr u -- addr2 u2 ) bl scan bl skip ;
        : measure { addr u width -- gaps letters last? }
          0 addr u word-length { gaps letters }
          addr u skip-word begin dup while
            2dup word-length letters + dup gaps + width < while
            to letters gaps 1+ to gaps skip-word
          repeat drop then nip 0= gaps letters rot ;
        : .word ( addr u -- addr2 u2 ) 2dup 2dup word-length nip type skip-word ;
        : .justified ( addr u gaps blanks -- addr2 u2 ) { gaps blanks }
          .word gaps 0 ?do blanks gaps + i - 1- gaps / spaces .word loop cr ;
        : justify-text ( addr u width -- ) { width }
          bl skip begin dup while
            2dup width measure if drop dup else width swap - then .justified
          repeat 2drop ;""",
    examples=[("the quick brown fox is on a log", 14), ("a b  extraordinary c d", 6)],
    edges=[("", 5), ("   ", 5), ("abcde", 5), ("ab cd ef", 5), ("a b c d eeee", 9), ("a b", 1)],
    inputs=lambda r: (r.text(15, 50, "abcdefg   "), r.between(4, 24)),
)
def justify_text(text: str, width: int) -> Prints:
    lines: list[list[str]] = []
    for word in text.split():
        if lines and len(" ".join([*lines[-1], word])) <= width:
            lines[-1].append(word)
        else:
            lines.append([word])
    for words in lines[:-1]:
        for i in range(width - len(" ".join(words)) if len(words) > 1 else 0):
            words[i % (len(words) - 1)] += " "
    return Prints("".join(" ".join(words) + "\n" for words in lines))


@task(
    "normalise-path",
    tier=4,
    description="""( addr u -- ) Print a path of up to 40 characters in its shortest form. Slashes
        separate parts; drop empty parts and `.`. A `..` cancels the ordinary part before it. With
        none to cancel, it is dropped if the path starts with `/` and kept otherwise. Any other
        part, such as `...`, is ordinary. Join what remains with single slashes, after one leading
        `/` if the path had any. If that leaves nothing at all, print `.`.""",
    reference="""
        create parts 42 cells allot
        variable kept
        : part ( index -- addr ) 2* cells parts + ;
        : keep ( addr u -- ) kept @ part 2! 1 kept +! ;
        : parent? ( addr u -- flag ) s" .." compare 0= ;
        : cancels? ( -- flag ) kept @ dup if 1- part 2@ parent? 0= then ;
        : consider { addr u rooted? -- }
          u 0= addr u s" ." compare 0= or if exit then
          addr u parent? if
            cancels? if -1 kept +! exit then
            rooted? if exit then
          then addr u keep ;
        : normalise-path ( addr u -- )
          0 kept ! 2dup '/' skip nip over < { rooted? }
          begin dup while 2dup '/' scan 2swap 2 pick - rooted? consider '/' skip repeat 2drop
          rooted? if '/' emit else kept @ 0= if '.' emit then then
          kept @ 0 ?do i if '/' emit then i part 2@ type loop ;""",
    examples=["/usr//lib/../bin/", "a/../../b/."],
    edges=[
        "",
        "/",
        "//a",
        "/..",
        "..",
        "../..",
        "a/..",
        "./",
        "..a/..",
        ".../..",
        "../bc/.f//./d.e/bc/a",
    ],
    inputs=lambda r: r.text(0, 1, "/") + _joined(r, 1, 8, _PATH_PARTS, "/"),
)
def normalise_path(path: str) -> Prints:
    return Prints(posixpath.normpath(re.sub("/+", "/", path)))


def _numbered_names(r: Draw) -> tuple[str, str]:
    name = _joined(r, 1, 4, ["a", "b", "-", "0", "2", "10", "007", "98765432109876543210"])
    return name, _altered(r, _altered(r, name, "00019a-"), "09")


@task(
    "natural-compare",
    tier=4,
    description="""( addr1 u1 addr2 u2 -- n ) Compare two ASCII strings, leaving -1, 0 or 1 as the
        first sorts before, with or after the second. Work from the left. Where both have a digit,
        compare the whole runs of digits by value, however long they are; otherwise compare one
        character of each by code. A string that runs out first sorts first. If all that finds no
        difference, the first pair of runs that differ in leading zeros decides: fewer zeros sorts
        first.""",
    reference="""
        : numeral? ( addr -- flag ) c@ '0' - 10 u< ;
        : digits ( addr u -- n )
          tuck begin dup while over numeral? while 1 /string repeat then nip - ;
        : direction ( a b -- n ) 2dup < -rot > - ;
        : by-value ( addr1 u1 addr2 u2 -- n )
          '0' skip 2swap '0' skip { b m a n } n m direction ?dup 0= if a n b m compare then ;
        : natural-compare { a u b v -- n }
          0 { tie }
          begin u v min while
            a numeral? b numeral? and if a u digits b v digits else 1 1 then { n m }
            a numeral? b numeral? and if a n b m by-value else a c@ b c@ direction then
            ?dup if exit then
            tie 0= if n m direction to tie then
            a u n /string to u to a  b v m /string to v to b
          repeat
          u v direction ?dup 0= if tie then ;""",
    examples=[("file9", "file10"), ("a01b", "a1b"), ("x2", "x2")],
    edges=[
        ("", ""),
        ("", "0"),
        ("a01b", "a1c"),
        ("01-2", "1-002"),
        ("0", "00"),
        ("01", "1a"),
        ("9", ":"),
        ("1:", "02"),
        ("18446744073709551617", "2"),
        ("bba", "bb"),
    ],
    inputs=_numbered_names,
)
def natural_compare(a: str, b: str) -> int:
    def key(text: str) -> tuple[list[tuple[str, int]], list[int]]:
        tokens = re.findall(r"\d+|.", text)
        return [("0", int(t)) if t.isdigit() else (t, 0) for t in tokens], list(map(len, tokens))

    return (key(a) > key(b)) - (key(a) < key(b))


def _utf8(r: Draw) -> bytearray:
    ranges = [(0, 0x7F), (0x80, 0x7FF), (0x800, 0xD7FF), (0xE000, 0xFFFF), (0x10000, 0x10FFFF)]
    points = [r.between(*r.choice(ranges)) for _ in range(r.between(1, 4))]
    data = bytearray("".join(map(chr, points)).encode())
    if r.chance(0.6):
        data[r.between(0, len(data) - 1)] = r.choice(
            [0x41, 0x80, 0xBF, 0xC1, 0xE0, 0xED, 0xF4, 0xF8]
        )
    return data


@task(
    "utf8-decode",
    tier=4,
    description="""( addr u -- c1 ... cn n ) Decode u bytes of UTF-8, leaving the code points and
        their count. A valid sequence is the shortest encoding of a code point up to $10FFFF that is
        not in $D800..$DFFF. Wherever no complete valid sequence starts, leave -1 for that one byte
        and go on with the very next byte. 0 <= u <= 16.""",
    reference="""
        : leading-ones ( byte -- n ) 0 begin 2dup lshift $80 and while 1+ repeat nip ;
        : shortest ( point -- n ) dup $80 < over $800 < + swap $10000 < + 4 + ;
        : scalar? ( point -- flag ) dup $110000 < swap $D800 $E000 within 0= and ;
        : decode { addr u -- point n }
          addr c@ leading-ones { n }
          n 0= if addr c@ 1 exit then
          n 1 = n u > or if -1 1 exit then
          addr c@ $FF n rshift and
          n 1 do
            addr i + c@ $80 xor dup $3F > if 2drop -1 1 unloop exit then
            swap 6 lshift or
          loop
          dup shortest n = over scalar? and if n else drop -1 1 then ;
        : utf8-decode ( addr u -- c1 ... cn n )
          0 >r begin dup while 2dup decode >r -rot r> /string r> 1+ >r repeat 2drop r> ;""",
    examples=[bytearray("aé€".encode()), bytearray([0xE2, 0x82, 0x41])],
    edges=[
        bytearray(),
        bytearray.fromhex("007f c280 dfbf e0a080 efbfbf"),
        bytearray.fromhex("f0908080 f48fbfbf ed9fbf ee8080"),
        bytearray.fromhex("c1bf e09fbf f08fbfbf f4908080"),
        bytearray.fromhex("eda080 edbfbf c2c0 ff e282"),
        bytearray.fromhex("f888808080 80"),
    ],
    inputs=_utf8,
)
def utf8_decode(data: bytearray) -> tuple[int, ...]:
    points = [ord(c) for c in data.decode(errors="surrogateescape")]
    return (*(-1 if 0xDC80 <= point <= 0xDCFF else point for point in points), len(points))


@task(
    "expand-template",
    tier=4,
    description="""( template u1 bindings u2 -- ) Print the template with its references filled in.
        bindings is zero or more entries `name=value;`, where a name is lower-case letters and a
        value is any text without `;`, perhaps empty. The last entry for a name wins. From left to
        right, `$$` prints `$`; `${name}` prints the value, or nothing if the name is unbound; and
        `${name:text}` prints the value if it is bound and not empty, or else text, which runs to
        the first `}`. Every `${` that is reached starts such a reference. Any other `$` is printed
        as it is. Nothing that is filled in is scanned again.""",
    reference="""
        : cut { addr u char -- after u2 before u3 }
          addr u char scan tuck dup if 1 /string then rot addr u rot - ;
        : bound { bindings u name n -- addr u2 }
          name 0 bindings u begin dup while
            ';' cut '=' cut name n compare 0= if 2rot 2drop 2swap else 2drop then
          repeat 2drop ;
        : .reference { addr u bindings n -- }
          addr u ':' cut bindings n 2swap bound dup if 2swap then 2drop type ;
        : starts? { addr u prefix n -- flag } addr u n min prefix n compare 0= ;
        : expand-template ( template u1 bindings u2 -- ) { bindings n }
          begin dup while
            2dup s" ${" starts? if 2 /string '}' cut bindings n .reference else
              2dup s" $$" starts? if 1 /string then
              over c@ emit 1 /string
            then
          repeat 2drop ;""",
    examples=[("Hi ${who}, $$5", "who=Ann;"), ("${a:x}${b:y}${c}", "a=1;b=;a=2;")],
    edges=[
        ("", ""),
        ("$", ""),
        ("$${a}", "a=1;"),
        ("$$${a}", "a=1;"),
        ("${a}", "ab=1;ba=2;"),
        ("${a:x:$$}}", "a=1;a=;"),
        ("${a}${b}", "a=b=${b};"),
    ],
    inputs=lambda r: (
        _joined(r, 2, 6, ["${a}", "${ab}", "${b:no}", "${a:}", "${ab:$x}", "$$", "$a", "x ", "}"]),
        _joined(r, 1, 4, ["a=1;", "a=two;", "ab=$$;", "b=a=b;", "b=;", "ba=9;", "ab=${a};"]),
    ),
)
def expand_template(template: str, bindings: str) -> Prints:
    values = dict(re.findall("([a-z]+)=([^;]*);", bindings))

    def fill(found: re.Match[str]) -> str:
        return (values.get(found[1]) or found[2]) if found[1] else "$"

    return Prints(re.sub(r"\$\$|\$\{([a-z]+):?([^}]*)\}", fill, template))


def _json(r: Draw, depth: int = 2) -> str:
    shape = r.choice("[{" if depth == 2 else "[{xxx" if depth else "x")
    if shape == "x":
        return r.choice(_JSON_ATOMS)
    key = '"k":' * (shape == "{")
    items = [key + r.text(0, 1, " ") + _json(r, depth - 1) for _ in range(r.between(0, depth + 1))]
    return shape + ",".join(items) + ("]" if shape == "[" else "}")


@task(
    "json-valid?",
    tier=5,
    description=r"""( addr u -- flag ) Leave -1 if a printable ASCII string is exactly one JSON
        value, or else 0. A value is `true`, `false`, `null`, a number, a string, `[` values `]`, or
        `{` pairs `}`, with commas between the zero or more items; a pair is a string, `:` and a
        value. A number is an optional `-`, then `0` or digits that do not start with 0, then
        optionally `.` and digits, then optionally `e` or `E`, an optional `+` or `-`, and digits. A
        string is in double quotes, and in it `\` must be followed by one of `"\/bfnrt`, or by `u`
        and four hex digits of either case. Spaces may stand before and after any token.""",
    reference=r"""
        2variable rest
        : peek ( -- char ) rest 2@ if c@ else drop 0 then ;
        : advance ( n -- ) rest 2@ rot /string rest 2! ;
        : need ( flag -- ) 0= throw ;
        : take? ( char -- flag ) peek = dup if 1 advance then ;
        : any? ( addr u -- flag ) peek scan nip 0> dup if 1 advance then ;
        : blanks ( -- ) rest 2@ bl skip rest 2! ;
        : mark? ( char -- flag ) blanks take? ;
        : word? { addr u -- flag } rest 2@ u min addr u compare 0= dup if u advance then ;
        : numeral? ( -- flag ) s" 0123456789" any? ;
        : digits ( -- ) numeral? need begin numeral? 0= until ;
        : json-number ( -- )
          '-' take? drop
          '0' take? 0= if digits then
          '.' take? if digits then
          s" eE" any? if s" +-" any? drop digits then ;
        : escape ( -- )
          'u' take? if 4 0 do s" 0123456789abcdefABCDEF" any? need loop exit then
          '"' take? 0= if s" \/bfnrt" any? need then ;
        : string-rest ( -- )
          begin '"' take? 0= while peek need 92 take? if escape else 1 advance then repeat ;
        : json-value ( -- )
          '"' mark? if string-rest exit then
          '[' mark? if
            ']' mark? if exit then
            begin recurse ',' mark? 0= until ']' mark? need exit
          then
          '{' mark? if
            '}' mark? if exit then
            begin '"' mark? need string-rest ':' mark? need recurse ',' mark? 0= until
            '}' mark? need exit
          then
          s" true" word? if exit then
          s" false" word? if exit then
          s" null" word? 0= if json-number then ;
        : document ( -- ) json-value blanks peek 0= need ;
        : json-valid? ( addr u -- flag ) rest 2! ['] document catch 0= ;""",
    examples=['{"a": [1, -2.5e3, null]}', "[1,]", "012"],
    edges=[
        *["", " 0 ", "-", "1.", ".5", "1e", "+1", "- 1", "1E+0", "tru", "truefalse", "1 2"],
        *['"', '"\\"', '"\\x"', '"\\u12G4"', '"\\u123"', '"\\uaF09\\/"', "[ ]", "{ }", "[1}"],
        *["{1:2}", '{"a" 1}', '{"a":1,}', '{ "a" : false , "b" : true }', "[[]", "[,1]"],
        '{"k": "\\n\\"\\u00e9"}',
    ],
    inputs=lambda r: _altered(r, _json(r), ' ,:"]}0\\e') if r.chance(0.3) else _json(r),
)
def is_valid_json(text: str) -> bool:
    try:
        json.loads(text)
    except ValueError:
        return False
    return True


@task(
    ".diff",
    tier=5,
    description="""( old u1 new u2 -- ) Print a shortest script that turns one string of 0 to 12
        lower-case letters into the other. Working from the left, a step keeps a letter that is next
        in both, removes the next of old, or adds the next of new; the script's length is its number
        of removals and additions. Where there is a choice among shortest scripts, prefer at each
        step to remove, then to keep, then to add. Print kept letters as they are, each longest run
        of removed letters as `[-abc]`, and each of added letters as `[+abc]`.""",
    reference="""
        2variable old
        2variable new
        variable mode
        create table 196 allot
        : common ( i j -- addr ) swap 14 * + table + ;
        : old-letter ( i -- char ) old 2@ drop + c@ ;
        : new-letter ( j -- char ) new 2@ drop + c@ ;
        : measure { x y -- }
          x old-letter y new-letter = if x 1+ y 1+ common c@ 1+
          else x 1+ y common c@ x y 1+ common c@ max then
          x y common c! ;
        : tabulate { n m -- }
          table 196 erase n 0 ?do m 0 ?do n j - 1- m i - 1- measure loop loop ;
        : switch { sign -- }
          sign mode @ = if exit then
          mode @ if ']' emit then
          sign if '[' emit sign emit then sign mode ! ;
        : .step { x y n m -- x2 y2 }
          x n < x 1+ y common c@ x y common c@ = and if
            '-' switch x old-letter emit x 1+ y exit
          then
          x n < if x old-letter y new-letter = if
            0 switch x old-letter emit x 1+ y 1+ exit
          then then
          '+' switch y new-letter emit x y 1+ ;
        : .diff { a n b m -- }
          a n old 2! b m new 2! 0 mode ! n m tabulate
          0 0 begin 2dup + n m + < while n m .step repeat 2drop 0 switch ;""",
    examples=[("kitten", "sitting"), ("aab", "ab"), ("ab", "ba")],
    edges=[("", ""), ("abc", ""), ("", "abc"), ("ab", "ab"), ("a", "aa"), ("a" * 12, "b" * 12)],
    inputs=lambda r: (r.text(2, 10, "abc"), r.text(2, 10, "abcd")),
)
def print_diff(old: str, new: str) -> Prints:
    # Scripts are spelt 0 remove, 1 keep, 2 add, so that the preferred one sorts first.
    row = [(j, "2" * j) for j in range(len(new) + 1)]
    for x in reversed(old):
        below, row = row, [(row[0][0] + 1, "0" + row[0][1])]
        for j, y in enumerate(reversed(new)):
            options = [
                (below[j + 1][0] + 1, "0" + below[j + 1][1]),
                (row[j][0] + 1, "2" + row[j][1]),
            ]
            row.append(min(options + [(below[j][0], "1" + below[j][1])] * (x == y)))
    output = ""
    for step, run in groupby(row[-1][1]):
        n = len(list(run))
        output += {"0": f"[-{old[:n]}]", "1": old[:n], "2": f"[+{new[:n]}]"}[step]
        old, new = old[n * (step != "2") :], new[n * (step != "0") :]
    return Prints(output)


@task(
    ".burrows-wheeler",
    tier=5,
    description="""( addr u -- index ) Sort the u rotations of a string of 1 to 8 lower-case letters
        alphabetically, keeping equal ones, and print the last letter of each in that order. Leave
        the number of rotations that sort strictly before the string itself.""",
    reference="""
        : letter ( addr u index -- char ) swap mod + c@ ;
        : rotation ( addr u start -- key )
          0 swap 2 pick bounds do 5 lshift 2 pick 2 pick i letter 31 and + loop nip nip ;
        : rotations ( addr u -- key1 ... keyu )
          dup 0 do 2dup i rotation -rot loop 2drop ;
        : least ( key1 ... keyn n -- others.. key )
          dup 1 = if drop exit then
          swap >r 1- recurse r> 2dup < if swap then ;
        : rank ( addr u -- index )
          0 over 0 do 2 pick 2 pick 2dup i rotation -rot 0 rotation < - loop nip nip ;
        : .burrows-wheeler ( addr u -- index )
          2dup rank >r dup >r rotations
          1 r> do i least 31 and 96 + emit -1 +loop r> ;""",
    examples=["banana", "abab"],
    edges=["a", "zzzzzzzz", "ba", "baba", "hgfedcba", "aaaaaaab"],
    inputs=lambda r: r.text(2, 8, "aabbcpz"),
    banned=LOCALS + MEMORY_BUT_READING,
)
def print_burrows_wheeler(text: str) -> Prints:
    rotations = sorted(text[i:] + text[:i] for i in range(len(text)))
    return Prints("".join(rotation[-1] for rotation in rotations), rotations.index(text))
