"""The Snuffer: a wraith-king with dead candles on his shoulders and a great bell on a pole."""

from tools import palette as c
from tools.kit import (
    Clip,
    Pose,
    Rig,
    Shape,
    blob,
    box,
    cycle,
    extrude,
    join,
    lathe,
    limb,
    loft,
    prism,
    tube,
    wave,
)
from tools.kit.space import Point, rotation

from .cloth import drape

WRIST = (1.4, 1.75, 0.35)
POLE = 2.3
BELL = 1.1
SLAMMED = (0, BELL, 3.5)


def head() -> Shape:
    skull = (
        lathe([(0.2, 2.52), (0.33, 2.72), (0.35, 3.06), (0.2, 3.15)], c.BONE).smooth().move(z=0.2)
    )
    socket = extrude([(0.03, 2.74), (0.23, 2.72), (0.25, 2.94), (0.03, 2.86)], 0.1, c.INK)
    socket = socket.turn(y=20).move(z=0.5).glowing()
    mouth = box(0.24, 0.08, 0.1, c.INK).move(0, 2.55, 0.42).glowing()
    hood = drape(
        [(0.52, 2.4, 0.1), (0.44, 2.8, 0.14), (0.37, 3.08, 0.18)],
        c.NIGHT,
        lining=c.INK,
        opening=150,
        panels=6,
    )
    return skull + socket.with_mirror() + mouth + hood


def crown() -> Shape:
    band = lathe([(0.38, 0), (0.43, 0.17)], c.TEAL, sides=10).smooth()
    band = band.glowing().paint(c.PINE, lambda _, normal: normal[1] > 0.9)
    spike = limb((0, 0.12, 0.36), (0, 0.46, 0.48), 0.14, c.GHOST, tip=0.02).glowing()
    return (band + spike.around(5)).turn(x=-14).move(0, 3.05, 0.17)


def beard() -> Shape:
    drips = ((-0.14, 2.1), (0, 1.85), (0.14, 2.15))
    return join(
        limb((x, 2.54, 0.42), (x * 1.2, y, 0.6), 0.12, c.BONE, tip=0.02) for x, y in drips
    ).smooth(100)


def pauldron() -> Shape:
    plate = lathe([(0.44, 0), (0.42, 0.12), (0.24, 0.3)], [c.MIST, c.STONE], sides=7)
    candles = join(
        (prism(0.11, height, c.BONE).smooth() + prism(0.045, 0.1, c.INK).move(y=height)).move(
            x, 2.5, z
        )
        for x, z, height in ((0.8, -0.1, 0.5), (1.02, 0.04, 0.26))
    )
    return plate.smooth(40).turn(z=-20).move(0.74, 2.3, 0) + candles


def bell() -> Shape:
    profile = [
        (0.66, -1.1),
        (0.63, -0.98),
        (0.5, -0.84),
        (0.46, -0.74),
        (0.3, -0.32),
        (0.12, -0.14),
    ]
    shell = lathe(profile, [c.MIST, c.TEAL, c.GHOST, c.TEAL, c.TEAL], sides=10, caps=False)
    shell = shell.smooth(50).glowing(lambda centre, _: -0.84 < centre[1] < -0.74)
    inside = (
        prism(0.65, 0.5, c.GHOST, sides=10, top=0).move(y=-BELL).without(lambda _, n: n[1] > -0.9)
    )
    return shell + inside.glowing() + blob(0.18, c.MIST, sides=6).smooth().move(y=-0.05)


def build() -> Rig:
    rig = Rig()
    rig.joint("body", "root", (0, 1.6, 0))
    rig.joint("skirt", "body", (0, 0.7, 0))
    folds = [(0.66, 0.25, -0.1), (0.58, 0.9, -0.05), (0.42, 1.55, 0), (0.4, 1.7, 0)]
    robe = drape(folds, [c.SLATE, c.SLATE, c.DUSK], lining=c.INK, tatters=0.55, panels=14)
    fire = drape(
        [(0.3, 0.02, -0.2), (0.5, 0.5, -0.1), (0.5, 0.9, -0.05)], [c.GHOST, c.TEAL], tatters=0.3
    )
    rig.attach(robe + fire.glowing(), "body", "skirt")
    hem = [(0.0, 0.62, 0.6), (0.17, 0.9, 0.56), (0.11, 1.55, 0.45)]
    stole = loft([[(-x, y, z), (x, y, z)] for x, y, z in hem], c.TEAL, closed=False)
    girdle = lathe([(0.45, 1.52), (0.45, 1.66)], c.TEAL, sides=10, caps=False)
    clasp = blob(0.16, c.GHOST, sides=4, rings=2).turn(y=45).move(0, 1.58, 0.46)
    rig.attach((stole + girdle + clasp).glowing(), "body", "skirt")
    torso = lathe([(0.4, 1.6), (0.56, 2.35), (0.25, 2.55)], c.DUSK).scale(1.1, 1, 0.8).smooth()
    rig.joint("chest", "body", (0, 1.7, 0), torso + pauldron().with_mirror())
    rig.joint("cape", "chest", (0, 2.4, -0.2))
    rig.joint("hem", "cape", (0, 1.2, -0.4))
    folds = [(1.1, 0.35, -0.2), (0.88, 1.2, -0.1), (0.72, 2.2, 0), (0.4, 2.55, 0)]
    cape = drape(folds, c.VIOLET, lining=c.VIOLET, opening=130, tatters=0.45, panels=12)
    rig.attach(cape, "cape", "hem")
    rig.joint("head", "chest", (0, 2.55, 0.15), head())
    eye = box(0.1, 0.09, 0.03, c.GHOST).turn(y=20).move(0.15, 2.76, 0.505)
    rig.joint("eyes", "head", (0, 2.81, 0.48), eye.with_mirror().glowing())
    rig.joint("jaw", "head", (0, 2.56, 0.3), beard())
    rig.joint("crown", "head", (0, 3.04, 0.2), crown())
    shoulder, elbow = (0.7, 2.3, 0), (1.12, 1.9, -0.2)
    cuff = [elbow, (1.33, 1.79, 0.17), (1.36, 1.77, 0.25)]
    talons = join(
        limb((0, 0, 0.05), (x, -0.05, 0.45), 0.09, c.BONE, tip=0.01) for x in (-0.17, 0, 0.17)
    )
    rig.limbs(
        "chest",
        arm=(shoulder, limb(shoulder, elbow, 0.19, c.VIOLET, sides=6).smooth()),
        forearm=(elbow, tube(cuff, [0.18, 0.27, 0.28], [c.VIOLET, c.ORCHID], sides=6).smooth()),
        hand=(WRIST, blob(0.2, c.BONE, sides=6).smooth().move(*WRIST)),
    )
    rig.attach(talons.smooth(100).move(*WRIST), "hand_l")
    grip, tip = (-WRIST[0], WRIST[1], WRIST[2]), (-WRIST[0], WRIST[1] + POLE, WRIST[2] + 0.6)
    shaft = [
        (0, -1.4, 0),
        (0, -1.15, 0),
        (0, -1.05, 0),
        (0, 2.15, 0),
        (0, 2.5, 0.25),
        (0, POLE, 0.6),
    ]
    pole = tube(shaft, [0, 0.16, 0.1, 0.1, 0.1, 0.1], c.MIST, sides=6).smooth()
    rig.joint("pole", "hand_r", grip, pole.move(*grip))
    rig.joint("bell", "pole", tip, bell().move(*tip))
    return rig


def wield(pose: Pose, grip: Point, lean: Point) -> Pose:
    """Puts both hands on the pole, the left one lower."""
    below = rotation(*lean) @ (0, -0.45, 0) + grip
    return pose.place(hand_r=grip, hand_l=below).aim(hand_r=lean, hand_l=(40, -70, 0))


HOVER = (
    Pose()
    .size(head=1.2)
    .place(hand_r=(-1.3, 1.9, 0.15), hand_l=(1.1, 1.55, 0.4))
    .aim(hand_r=(8, -115, 0), hand_l=(30, 10, 0), bell=(0, 0, 0), head=(-8, 0, 0))
)
HOISTED = (
    HOVER.shift(body=(0, 0.35, -0.2), jaw=(0, -0.1, 0.04))
    .turn(body=(-8, -10, 0), chest=(-12, -20, -10), cape=(22, 0, 0), skirt=(10, 0, 0))
    .place(hand_r=(-0.9, 3.7, -0.8), hand_l=(0.7, 2.6, 1.3))
    .aim(hand_r=(-38, 20, 0), hand_l=(-20, 0, 0), bell=(120, 0, 0))
    .size(eyes=1.4, cape=(1.35, 1, 1), hand_l=1.3)
)
STRUCK = (
    HOVER.shift(body=(0, 0.05, -0.2), crown=(0, 0.12, 0))
    .turn(chest=(-16, 12, 0), skirt=(-14, 0, 0), jaw=(-20, 0, 0), cape=(12, 0, 0))
    .place(hand_l=(1.3, 2.2, 0.2))
    .aim(head=(-24, 14, 10), hand_l=(-40, 30, 0), hand_r=(16, -125, 0), bell=(-20, 0, 0))
)


def idle(phase: float) -> Pose:
    late = 0.08 * wave(phase - 0.15)
    return (
        HOVER.shift(body=(0, 0.04 + 0.08 * wave(phase), 0))
        .turn(skirt=(0, 10 * wave(phase - 0.2), 0), hem=(5 + 6 * wave(phase - 0.3), 0, 0))
        .place(hand_r=(-1.3, 1.92 + late, 0.15), hand_l=(1.1, 1.6 + late, 0.4))
        .aim(bell=(7 * wave(phase - 0.35), 0, 0))
    )


def run(phase: float) -> Pose:
    late = 0.06 * wave(phase - 0.2)
    return (
        HOVER.shift(body=(0, 0.06 + 0.06 * wave(phase), 0.1))
        .turn(body=(14, 0, 3 * wave(phase)), skirt=(14, 14 * wave(phase - 0.25), 0))
        .turn(cape=(14, 0, 0), hem=(16 + 10 * wave(2 * phase), 0, 6 * wave(phase)))
        .place(hand_r=(-1.3, 1.9 + late, 0.1), hand_l=(0.9, 1.9 - late, 1.1))
        .aim(hand_r=(16, -135, 0), hand_l=(0, 0, 0), bell=(16 + 10 * wave(phase - 0.35), 0, 0))
    )


def windup() -> Clip:
    stooped = HOVER.shift(body=(0, -0.12, 0.1)).turn(chest=(16, -10, 0)).aim(hand_r=(25, -85, 0))
    heaving = (
        HOISTED.turn(chest=(0, -10, 0)).place(hand_r=(-1.2, 2.9, 0.3)).aim(hand_r=(-8, -50, 0))
    )
    overshot = HOISTED.aim(hand_r=(-52, 20, 0), bell=(135, 0, 0)).shift(body=(0, 0.45, -0.25))
    poses = {0: HOVER, 2: stooped, 4: heaving.aim(bell=(10, 0, 0)), 6: overshot, 8: HOISTED}
    for frame in range(9, 14):
        poses[frame] = HOISTED.aim(bell=(120, 0, 5 * (-1) ** frame)).size(bell=0.55 + frame / 20)
    return Clip(1.1, poses)


def attack() -> Clip:
    falling = HOISTED.shift(body=(0, 0.25, 0.15)).turn(body=(6, 0, 0), chest=(8, 0, 0))
    falling = wield(falling, (-0.25, 2.8, 1.1), (35, 5, 0)).aim(bell=(-50, 0, 0))
    down = (
        HOVER.shift(body=(0, -0.25, 0.2))
        .turn(body=(16, 8, 0), chest=(22, 0, 0), cape=(20, 0, 0), hem=(25, 0, 0), skirt=(-10, 0, 0))
        .aim(head=(5, 0, 0))
        .size(skirt=(1.2, 0.6, 1.2))
    )
    down = wield(down, (-0.2, 1.3, 1.1), (80, 5, 0)).place(bell=SLAMMED)
    squashed = down.size(bell=(1.4, 0.8, 1.4)).place(bell=(0, BELL * 0.8, SLAMMED[2]))
    squashed = squashed.aim(hand_r=(86, 5, 0))
    spent = down.turn(cape=(-12, 0, 0), hem=(0, 0, 0))
    lifted = HOVER.place(hand_r=(-0.8, 1.7, 0.9)).aim(hand_r=(35, -25, 0), bell=(-18, 0, 0))
    poses = {0: falling.size(bell=(1, 1.35, 1)), 1: squashed, 2: down, 4: spent, 7: spent}
    return Clip(1, poses | {10: lifted, 12: HOVER})


def cast() -> Clip:
    gathered = HOVER.shift(body=(0, -0.12, 0)).turn(chest=(20, -20, 0)).aim(head=(15, 0, 0))
    gathered = gathered.place(hand_l=(0.1, 1.8, 0.8)).aim(hand_l=(0, -80, 0))
    tolling = (
        HOVER.shift(body=(0, 0.45, 0), jaw=(0, -0.12, 0.04))
        .turn(chest=(-14, 0, 0), cape=(35, 0, 0), hem=(20, 0, 0))
        .place(hand_l=(1.55, 3.3, 0.3), hand_r=(-1.5, 2.9, 0.3))
        .aim(head=(-26, 0, 0), hand_l=(-70, 40, 0), hand_r=(14, -110, 0))
        .size(cape=(1.6, 1, 1), skirt=(1.2, 1, 1.2), eyes=1.5, hand_l=1.4, crown=(1.1, 1.4, 1.1))
    )
    poses = {0: HOVER, 2: gathered, 4: gathered.size(chest=0.94)}
    for frame, angle in ((6, -50), (8, 45), (10, -35), (12, 20)):
        poses[frame] = tolling.aim(bell=(angle, 0, 0)).turn(hem=(20 + angle / 4, 0, 0))
    return Clip(1.25, poses | {15: HOVER})


def hurt() -> Clip:
    bowed = HOVER.turn(chest=(8, -4, 0), skirt=(8, 0, 0)).aim(bell=(14, 0, 0))
    return Clip(1 / 3, {0: STRUCK, 1: STRUCK.shift(crown=(0, 0.2, 0)), 2: bowed, 4: HOVER})


def die() -> Clip:
    howling = cast().poses[6].aim(head=(-40, 0, 0))
    poses = {0: STRUCK, 2: STRUCK.turn(chest=(-24, 16, 0))}
    for frame in range(4, 13):
        shudder = (-1) ** frame
        poses[frame] = howling.shift(body=(0.05 * shudder, 0.2 + frame * 0.03, 0)).aim(
            head=(-40, 0, 8 * shudder), bell=(12 * shudder, 0, 0)
        )
    heap = (
        Pose()
        .place(body=(0, 0.22, -0.2), skirt=(0, 0.14, -0.2), chest=(0, -0.2, -0.2))
        .place(cape=(0, 0.5, -0.3), hem=(0, 0.16, -0.5), head=(0.1, 0.1, 1))
        .place(hand_l=(1.4, 0.12, 0.7), hand_r=(-1.4, 0.12, 0.4), pole=(-1.6, 0.1, -1))
        .place(crown=(1.2, 0.08, 1.7), bell=(-2.3, BELL, 1.2))
        .aim(head=(-25, -10, 14), crown=(10, 0, 6), pole=(90, 0, -80), bell=(0, 0, 0))
        .size(skirt=(1.5, 0.2, 1.5), hem=(1.1, 0.15, 1.3), head=1.2, eyes=0.01, jaw=0.4)
    )
    dropped = heap.place(crown=(0.3, 0.7, 1.1))
    bounced = heap.place(crown=(0.8, 0.9, 1.4)).aim(crown=(30, 0, -40), bell=(0, 0, 10))
    return Clip(2, poses | {16: dropped, 18: bounced, 21: heap})


def clips() -> dict[str, Clip]:
    return {
        "idle": cycle(24, idle),
        "run": cycle(16, run),
        "windup": windup(),
        "attack": attack(),
        "cast": cast(),
        "hurt": hurt(),
        "die": die(),
    }
