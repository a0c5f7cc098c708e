"""Programs to edit: variables and memory."""

import re

from forth_env.tasks.draw import Draw
from forth_env.tasks.edits import Change, Programs

task = Programs()


def _script(r: Draw, *steps: str, low: int = 1, high: int = 9) -> str:
    """Some of the steps, with a number in place of each `#`."""
    text = " ".join(r.choice(steps) for _ in range(r.between(4, 10)))
    return re.sub("#", lambda _: str(r.between(low, high)), text)


def _banking(r: Draw, *more: str) -> str:
    return _script(r, "#0 pay-in", "#0 pay-in", "#0 pay-out", "#5 pay-out", *more) + " till"


@task(
    "till",
    category="variables-and-memory",
    today="""
        ( -- n ) Leave the balance of an account, which starts at 0. `pay-in` ( n -- ) adds to it.
        `pay-out` ( n -- flag ) takes n from it and leaves true, or, if the balance is less than n,
        changes nothing and leaves false. Amounts are from 1 to 9999, and a test makes at most 20
        calls.
    """,
    source="""
        variable balance  0 balance !
        : book ( n -- ) balance +! ;
        : covered? ( n -- flag ) balance @ <= ;
        : pay-in ( n -- ) book ;
        : pay-out ( n -- flag ) dup covered? if negate book true else drop false then ;
        : till ( -- n ) balance @ ;
    """,
    cases=[
        "50 pay-in 20 pay-out 40 pay-out till",
        "till",
        "7 pay-in 8 pay-out 7 pay-out till",
        "9999 pay-in till 1 pay-out till",
    ],
    inputs=_banking,
    snippet=str,
    other_words=["pay-in", "pay-out"],
    changes=[
        Change(
            "overdraft",
            1,
            """
            The balance may now go as low as -100. A `pay-out` that takes it from 0 or more to below
            0 costs a fee of 5 as well, and is refused if with the fee it would go below -100.
            """,
            {
                "dup covered?": "with-fee dup covered?",
                "balance @ <=": "balance @ 100 + <=",
            },
            [
                "30 pay-out 10 pay-out till",
                "96 pay-out 95 pay-out till",
                "1 pay-out 95 pay-out 94 pay-out till",
            ],
            adds=": with-fee ( n -- n' ) balance @ over u< 5 and + ;",
        ),
        Change(
            "locking",
            2,
            """
            After two `pay-out`s in a row are refused, whatever was paid in between them, the
            account is locked: every `pay-out` is refused. Add `unfreeze` ( -- ), which lifts any
            lock and starts the count of refusals afresh. Paying in works as ever.
            """,
            {
                "dup covered? if negate book true else drop false": """
                    dup covered? refusals @ 2 < and
                    if negate book unfreeze true else drop 1 refusals +! false
                """
            },
            [
                "5 pay-out 5 pay-out 9 pay-in 5 pay-out unfreeze 5 pay-out till",
                "5 pay-out 9 pay-in 1 pay-out 99 pay-out 1 pay-out till",
                "5 pay-out unfreeze 5 pay-out 9 pay-in 1 pay-out till",
            ],
            lambda r: "1 pay-out " + _banking(r, "#00 pay-out", "# pay-out", "unfreeze"),
            adds="""
                variable refusals
                : unfreeze ( -- ) 0 refusals ! ;
                unfreeze
            """,
            other_words=["unfreeze"],
        ),
        Change(
            "savepoints",
            3,
            """
            Add three words, each ( -- ). `trial` opens a trial, and trials may nest. `keep-trial`
            closes the innermost open one and keeps its payments, as part of the trial around it if
            there is one. `drop-trial` closes it and takes its payments back. Both do nothing if no
            trial is open. `till` leaves the balance without the payments of open trials, but
            `pay-out` goes by the balance with them.
            """,
            {"( -- n ) balance @": "( -- n ) trials @ if saved else balance then @"},
            [
                "9 pay-in trial 5 pay-in till trial 14 pay-out drop-trial keep-trial till",
                "keep-trial drop-trial 3 pay-in trial 1 pay-in drop-trial till",
                "trial trial 4 pay-in keep-trial till drop-trial till",
                "trial 30 pay-in 30 pay-out 20 pay-in trial trial 50 pay-out trial 85 pay-out "
                "trial till drop-trial 30 pay-out keep-trial till",
            ],
            lambda r: (
                f"{_banking(r, 'trial', 'trial', 'drop-trial')} "
                + r.choice(["keep-trial", "drop-trial"])
                + " 30 pay-out keep-trial till"
            ),
            adds="""
                create saved 20 cells allot  variable trials  0 trials !
                : trial ( -- ) balance @ saved trials @ cells + ! 1 trials +! ;
                : keep-trial ( -- ) trials @ 1- 0 max trials ! ;
                : drop-trial ( -- ) trials @ if keep-trial saved trials @ cells + @ balance ! then ;
            """,
            other_words=["trial", "keep-trial", "drop-trial"],
        ),
        Change(
            "expiring",
            4,
            """
            Add `voucher` ( n days -- ), which pays in an amount that expires, and `next-day`
            ( -- ). What is left of a voucher leaves the balance at the days-th `next-day` after it,
            for days from 1 to 9. `pay-out` spends the vouchers that expire soonest first, and
            ordinary money last.
            """,
            {"if negate book": "if dup spend negate book"},
            [
                "10 pay-in 20 2 voucher 30 1 voucher 35 pay-out next-day till next-day till",
                "5 9 voucher " + "next-day " * 8 + "till next-day till next-day till",
                "5 9 voucher 3 pay-in 6 pay-out " + "next-day " * 9 + "till",
            ],
            lambda r: (
                _banking(r, "#0 1 voucher", "#5 2 voucher", "#0 3 voucher", "next-day")
                + " next-day till next-day till"
            ),
            adds="""
                create lots 9 cells allot  lots 9 cells erase
                : voucher ( n days -- ) over book 1- cells lots + +! ;
                : next-day ( -- )
                  lots @ negate book lots cell+ lots 8 cells move 0 lots 8 cells + ! ;
                : spend ( n -- )
                  lots 9 cells bounds do dup i @ min dup negate i +! - cell +loop drop ;
            """,
            other_words=["voucher", "next-day"],
        ),
    ],
)
def till(change: str, script: str) -> tuple[int, ...]:
    stack: list[int] = []
    trials: list[int] = []
    vouchers: list[list[int]] = []
    balance = refusals = 0
    for word in script.split():
        match word:
            case "till":
                stack.append(trials[0] if trials else balance)
            case "pay-in":
                balance += stack.pop()
            case "pay-out":
                n, limit = stack.pop(), 100 if change == "overdraft" else 0
                n += 5 if limit and 0 <= balance < n else 0
                paid = n <= balance + limit and (change != "locking" or refusals < 2)
                stack.append(paid)
                n, refusals = (n, 0) if paid else (0, refusals + 1)
                balance -= n
                for voucher in sorted(vouchers):
                    voucher[1], n = max(0, voucher[1] - n), max(0, n - voucher[1])
            case "unfreeze":
                refusals = 0
            case "trial":
                trials.append(balance)
            case "keep-trial":
                del trials[-1:]
            case "drop-trial":
                balance = trials.pop() if trials else balance
            case "voucher":
                vouchers.append([stack.pop(), stack.pop()])
                balance += vouchers[-1][1]
            case "next-day":
                balance -= sum(left for days, left in vouchers if days == 1)
                vouchers = [[days - 1, left] for days, left in vouchers if days > 1]
            case _:
                stack.append(int(word))
    return tuple(stack)


def _patch(r: Draw, overhang: int = 0) -> tuple[bytearray, bytearray]:
    image = bytearray(r.cells(6, 10, 0, 255))
    records = bytearray()
    for _ in range(r.between(1, 3)):
        size = r.between(0, 3)
        offset = r.between(0, len(image) - size + overhang)
        records.extend([offset, size, *r.cells(size, size, 0, 99)])
    return image, records


def _doubtful_patch(r: Draw) -> tuple[bytearray, bytearray]:
    image, records = _patch(r, overhang=3)
    return image, records[: r.between(3, 16)]


def _copying_patch(r: Draw) -> tuple[bytearray, bytearray]:
    image, records = _patch(r)
    for _ in range(r.between(1, 2)):
        size = r.between(1, 4)
        to, source = r.cells(2, 2, 0, len(image) - size)
        records.extend([to, 128 + size, source])
    return image, records


@task(
    "patch-image",
    category="variables-and-memory",
    today="""
        ( image u patch u2 -- ) Apply a patch to an image of up to 32 bytes. The patch is a series
        of records, perhaps none: an offset byte, a length byte from 0 to 32, and that many data
        bytes. In order, each record stores its data in the image from that offset on. Every record
        fits in the image.
    """,
    source="""
        0 value image  0 value image-size
        : target ( record -- addr ) c@ image + ;
        : payload ( record -- addr u ) 1+ count ;
        : next-record ( record -- record' ) payload + ;
        : apply ( record -- ) dup payload rot target swap move ;
        : apply-all ( patch u -- )
          bounds begin 2dup u> while dup apply next-record repeat 2drop ;
        : patch-image ( image u patch u2 -- ) 2swap to image-size to image apply-all ;
    """,
    cases=[
        (bytearray(5), bytearray([1, 2, 7, 8, 4, 1, 9])),
        (bytearray([1, 2]), bytearray()),
        (bytearray([1, 2]), bytearray([2, 0, 0, 2, 5, 6])),
        (bytearray(32), bytearray([0, 32, *range(200, 232)])),
        (bytearray(3), bytearray([0, 2, 1, 2, 1, 2, 3, 4])),
    ],
    inputs=_patch,
    writes=[0],
    changes=[
        Change(
            "added",
            1,
            """
            Add each data byte to the byte that is in the image, in place of storing it. A sum over
            255 becomes 255.
            """,
            {"rot target swap move": "rot target -rot bounds ?do i c@ over add-byte 1+ loop drop"},
            [(bytearray([10, 250]), bytearray([0, 2, 5, 9]))],
            adds=": add-byte ( n addr -- ) tuck c@ + 255 min swap c! ;",
        ),
        Change(
            "checked",
            3,
            """
            A patch may now be bad: a record may reach past the end of the image (its offset plus
            its length is over u), or be cut short by the end of the patch. A bad patch must change
            nothing at all. Leave the position in the patch of the first bad record, counted in
            bytes from 0, or -1 if the patch is good: ( image u patch u2 -- n ).
            """,
            {
                "to image apply-all": """
                    to image
                    2dup first-bad dup 0< if -rot apply-all else nip nip then
                """,
                "u2 -- )": "u2 -- n )",
            },
            [
                (bytearray(3), bytearray([0, 1, 7, 2, 2, 8, 9])),
                (bytearray(3), bytearray([0, 1, 7, 0])),
                (bytearray(3), bytearray([0, 2, 7])),
                (bytearray(3), bytearray([4, 0])),
            ],
            _doubtful_patch,
            adds="""
                : bad? { record end -- flag }
                  record 1+ end = if true exit then
                  record next-record end u> record c@ record payload nip + image-size > or ;
                : first-bad { patch u -- n }
                  patch u bounds ?do
                    i patch u + bad? if i patch - unloop exit then
                  i next-record i - +loop -1 ;
            """,
        ),
        Change(
            "copying",
            3,
            """
            Add a kind of record with three bytes: an offset, 128 plus a length, and a source
            offset. It copies that many bytes to the offset from the source offset of the image as
            it was before the whole patch. Both ranges fit in the image.
            """,
            {
                "1+ count": "1+ count dup 128 >= if 128 - >r c@ before + r> then",
                "payload + ;": "dup 1+ c@ 128 >= if 3 + else payload + then ;",
                "0 value image-size": "0 value image-size  create before 32 allot",
                "to image apply-all": "to image\nimage before image-size move apply-all",
            },
            [
                (bytearray([1, 2, 3, 4]), bytearray([0, 130, 2, 2, 130, 0])),
                (bytearray([1, 2]), bytearray([0, 128, 1, 1, 1, 9])),
                (bytearray(range(32)), bytearray([0, 129, 31, 1, 159, 0])),
            ],
            _copying_patch,
        ),
        Change(
            "reversible",
            4,
            """
            Also leave the patch that undoes this one: ( image u patch u2 -- undo u3 ). It restores
            just the bytes whose final value differs from their first, with records in order of
            offset. But where at most 2 unchanged bytes lie between two changed ones, one record
            spans them all.
            """,
            {
                "to image apply-all": "to image\nimage before image-size move apply-all undoing",
                "u2 -- )": "u2 -- undo u3 )",
            },
            [
                (bytearray(range(1, 9)), bytearray([0, 3, 9, 2, 9, 6, 2, 9, 8])),
                (bytearray(9), bytearray([0, 1, 5, 3, 1, 5, 7, 1, 5])),
                (bytearray([4]), bytearray([0, 1, 5, 0, 1, 4])),
            ],
            adds="""
                create before 32 allot  create undo 40 allot
                : changed? ( i -- flag ) dup before + c@ swap image + c@ <> ;
                : span-end ( start -- end )
                  1+ image-size over +do i over - 3 < i changed? and if drop i 1+ then loop ;
                : record, { at start size -- at' }
                  start at c! size at 1+ c! before start + at 2 + size move at next-record ;
                : undoing ( -- undo u )
                  undo image-size 0 ?do
                    i changed? if i span-end i - tuck i swap record, swap else 1 then
                  +loop undo tuck - ;
            """,
        ),
    ],
)
def patch_image(change: str, image: bytearray, patch: bytearray) -> int | bytearray | None:
    before, at = bytes(image), 0
    while at < len(patch):
        offset, size = patch[at], patch[at + 1] if at + 1 < len(patch) else 1
        data, after = bytes(patch[at + 2 : at + 2 + size]), at + 2 + size
        if size >= 128:
            size, after = size - 128, at + 3
            data = before[data[0] :][:size]
        if len(data) < size or offset + size > len(image):
            image[:] = before
            return at
        for i, byte in enumerate(data, offset):
            image[i] = min(255, image[i] + byte) if change == "added" else byte
        at = after
    if change != "reversible":
        return -1 if change == "checked" else None
    marks = "".join(".x"[old != new] for old, new in zip(before, image, strict=True))
    spans = (found.span() for found in re.finditer(r"x(\.{0,2}x)*", marks))
    return bytearray(b"".join(bytes([a, b - a]) + before[a:b] for a, b in spans))
