"""The two who speak, each 36 a side."""

from .picture import Picture, disc

_KEEPER = """
..............................ww..
.............tttttuu........wwwb..
............txxttttuu......wwwbb..
............txtttttuua....wwwbbm..
...........ttxtttttuua...wwwbbm...
...........txttttttuuaa..wwbbm....
...........ttttttttuuaa.wwbmm.....
...........eeeffyeerrrvwbbm.......
.......tttteeefayeerrrvbmuu.......
...tttxxxtturryytrrrvvmauuuuuu....
.ttxxxttttttttttttttuuuuuuuuuuuu..
txxttttttttttttttttuuuuuuuuuuuuua.
ttuuuuuaaaaaaaaaaaaaaaaaaaauuuuaa.
.uuaaaaakkkkkkkkkkkkkkkkkkaaaaaa..
........nkkkkkkkkkkkkkkkkn........
........nkkeekkkkkkkeekkkn........
........nkeffekkkkkeffekkn........
........nkfwwfkkkkkfwwfkkn........
........nkfwwfkkkkkfwwfkkn........
........nkfffekkkkkfffekkn........
........nkkeekkkkkkkeekkkn........
.......ffekkkkkkkkkkkkkkrrr.......
......feeffekkkkkkkkkkerrrrv......
......eeeeefffeeeeeeeeerrrrv......
......reeeeeeeeeeeeeerrrrrvv......
......vrrreeeeeeeeerrrrrvvva......
....eerrvvrrrrrrrrrrvvvvaavvvv....
..eerrrrrrvvvvvvvvvvaaaavvvvvvvv..
.errrrrrrrrrvvffyvaavvvrrvvvvvvvv.
errrrvrrrrrrvfwfytavvrrrvvvavvvvvv
errrvrrrrrrrvyfyytavvrrvvvvvavvvvv
rrrrvrrrrrrvssytussavvrvvvvvavvvvv
rrrvvrrrrrrvommooossvvvvvvvvaavvvv
rrrvrrrrrrvvmmmmooosavvvvvvvvavvvv
"""
_SNUFFER_LEFT = """
................w
..........w.....g
..........g....gg
.....w....gc...gg
.....g...ggc..ggg
.....gc..ggc..ggw
.....ggc.gggcggww
.....cgggggggggcw
......cccwccccccc
......ppppppppppp
.......dkkkkkkkkk
......didkooooooo
......idommmmmmmm
.....didmbbbbbbbb
.....idobkkkbbbbb
.....idmkkkkkkbbb
..o..idmkcggkkkmb
.o...idmkkgwgkkbb
..k..idbmkkckkmbb
.bbm.idbbmkkkmbbk
.bbm.idobbbbbbbkk
.bbm.iddoommbbbkm
.bmm.didkkkobbbbb
.bmo..idkokbkbkbk
.bmo..ddkokkkkkcc
.bmokssdkmbkbkbkb
sbmoosssdkmbbbbbb
ssssssddddkbmbwbw
cgggccddddkbmbwbw
pppppcccddkmobbmb
ijiidpppcckkombmb
jiiidinppppkkmbob
iiidniinddnnkkmob
iiidniindddnnkkkm
"""


def _halo(dark: str, light: str, left: float) -> Picture:
    def ink(x: float, y: float, _: float) -> str:
        reach = ((x - left) ** 2 + (y - 5) ** 2) ** 0.5 + (0.7 if (x + y) % 2 else -0.7)
        return light if reach < 19 else dark

    return disc(36, ink)


def keeper() -> Picture:
    return _halo("d", "s", -6).put(Picture.of(_KEEPER).outlined(), 0, 1)


def snuffer() -> Picture:
    face = Picture.of(_SNUFFER_LEFT).mirrored()
    shaded = face.swapped("wbmoji", "gmosid")
    face.dots |= {(x, y): letter for (x, y), letter in shaded.dots.items() if x > 20}
    return _halo("n", "p", 0).put(face.outlined(), 0, 1)
