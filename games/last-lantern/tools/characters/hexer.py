"""The hexer: an empty violet robe with one eye, afloat, nursing an orb."""

from tools import palette as c
from tools.kit import Clip, Pose, Rig, Shape, blob, box, cycle, extrude, join, limb, tube, wave

from .cloth import drape

ORB = (0, 0.82, 0.52)


def hood() -> Shape:
    path = [(0, 1.08, 0), (0, 1.3, 0), (0, 1.52, -0.06), (0, 1.7, -0.22), (0, 1.68, -0.5)]
    peak = tube(path, [0.22, 0.28, 0.2, 0.1, 0], c.VIOLET, sides=8).smooth()
    arch = [
        (0.13, -0.22),
        (0.25, -0.08),
        (0.2, 0.13),
        (0, 0.32),
        (-0.2, 0.13),
        (-0.25, -0.08),
        (-0.13, -0.22),
    ]
    rim = extrude(arch, 0.2, c.VIOLET).paint(c.ORCHID, lambda _, normal: normal[2] > 0.5)
    void = extrude(arch, 0.02, c.INK).scale(0.74).move(z=0.1).glowing()
    return peak + (rim + void).turn(x=-16).move(0, 1.3, 0.18)


def build() -> Rig:
    rig = Rig()
    rig.joint("body", "root", (0, 0.9, 0))
    rig.joint("skirt", "body", (0, 0.45, 0))
    folds = [
        (0.4, 0.2, -0.05),
        (0.33, 0.44, -0.03),
        (0.3, 0.52, -0.02),
        (0.17, 0.85, 0),
        (0.2, 1.05, 0),
    ]
    colors = [c.DUSK, c.ORCHID, c.VIOLET, c.DUSK]
    rig.attach(drape(folds, colors, lining=c.NIGHT, tatters=0.18), "body", "skirt")
    rig.attach(
        drape([(0.4, 0.88, 0), (0.3, 1.06, 0), (0.14, 1.14, 0)], c.VIOLET, tatters=0.1), "body"
    )
    rig.joint("head", "body", (0, 1.1, 0), hood())
    eye = extrude([(-0.11, 0), (0, -0.1), (0.11, 0), (0, 0.1)], 0.06, c.GHOST)
    eye += box(0.06, 0.07, 0.08, c.WHITE).move(y=-0.035)
    rig.joint("eye", "head", (0, 1.33, 0.29), eye.glowing().turn(x=-16).move(0, 1.33, 0.29))
    shoulder, elbow, wrist = (0.22, 1.02, 0), (0.46, 0.9, -0.08), (0.66, 0.8, 0.08)
    sleeve = tube(
        [elbow, (0.61, 0.81, 0.04), wrist], [0.09, 0.15, 0.17], [c.VIOLET, c.ORCHID], sides=6
    )
    fingers = join(
        limb((0, 0, 0), (0, spread, 0.3), 0.08, c.BONE, sides=3, tip=0.01)
        for spread in (-0.11, 0, 0.11)
    )
    rig.limbs(
        "body",
        arm=(shoulder, limb(shoulder, elbow, 0.1, c.VIOLET, sides=6).smooth()),
        forearm=(elbow, sleeve.smooth()),
        hand=(wrist, fingers.smooth(130).move(*wrist)),
    )
    orb = blob(0.13, c.GHOST).paint(c.WHITE, lambda _, normal: normal[1] > 0.7)
    rig.joint("orb", "root", ORB, orb.glowing().move(*ORB))
    return rig


HOVER = (
    Pose()
    .place(hand_l=(0.42, 0.8, 0.3), hand_r=(-0.42, 0.8, 0.3), orb=ORB)
    .aim(hand_l=(0, -15, 0), hand_r=(0, 15, 0))
)
CONJURING = (
    HOVER.shift(body=(0, 0.25, -0.08))
    .turn(body=(-10, 0, 0), skirt=(12, 0, 0))
    .place(hand_l=(0.58, 1.68, 0), hand_r=(-0.58, 1.68, 0), orb=(0, 2.3, 0.05))
    .aim(hand_l=(-80, 0, 0), hand_r=(-80, 0, 0))
    .size(orb=2.3, eye=1.3, skirt=(1.25, 1, 1.25), hand_l=1.25, hand_r=1.25)
)
STRUCK = (
    HOVER.shift(body=(0, 0.06, -0.2))
    .turn(body=(-22, 12, 0), head=(-12, 0, 14), skirt=(-20, 0, 0))
    .place(hand_l=(0.62, 1.15, 0), hand_r=(-0.6, 1.05, 0.1))
    .aim(hand_l=(-40, 40, 0), hand_r=(-30, -40, 0))
    .size(eye=(1.2, 0.4, 1), orb=0.6)
)


def idle(phase: float) -> Pose:
    late = 0.06 * wave(phase - 0.15)
    return (
        HOVER.shift(body=(0, 0.06 * wave(phase), 0))
        .turn(
            skirt=(6 * wave(phase - 0.25), 14 * wave(phase), 0), head=(0, 0, 4 * wave(phase - 0.3))
        )
        .place(hand_l=(0.42, 0.8 + late, 0.3), hand_r=(-0.42, 0.8 + late, 0.3))
        .place(orb=(0, ORB[1] + 0.07 * wave(phase - 0.35), ORB[2]))
        .size(orb=1 + 0.12 * wave(2 * phase))
    )


def run(phase: float) -> Pose:
    late = 0.05 * wave(phase - 0.2)
    return (
        HOVER.shift(body=(0, 0.04 * wave(phase), 0.08))
        .turn(body=(24, 0, 4 * wave(phase)), head=(-22, 0, 0))
        .turn(skirt=(22 + 10 * wave(2 * phase), 20 * wave(phase - 0.25), 0))
        .place(hand_l=(0.58, 0.82 + late, -0.16), hand_r=(-0.58, 0.82 - late, -0.16))
        .aim(hand_l=(15, 145, 0), hand_r=(15, -145, 0))
        .place(orb=(0, 0.75 + late, 0.6))
    )


def windup() -> Clip:
    bowed = HOVER.shift(body=(0, -0.12, 0)).turn(body=(14, 0, 0), head=(10, 0, 0)).size(orb=0.7)
    poses = {0: HOVER, 1: bowed, 3: CONJURING.shift(body=(0, 0.35, -0.08)).size(orb=1.3)}
    for frame, size in enumerate((1.8, 1.6, 2.2, 2, 2.6, 2.3), start=4):
        poses[frame] = CONJURING.size(orb=size).turn(skirt=(12, 15 * (-1) ** frame, 0))
    return Clip(0.8, poses)


def attack() -> Clip:
    hurling = (
        HOVER.shift(body=(0, 0.1, 0.2))
        .turn(body=(26, 0, 0), head=(-20, 0, 0), skirt=(25, 0, 0))
        .place(hand_l=(0.26, 1.1, 0.8), hand_r=(-0.26, 1.1, 0.8), orb=(0, 1.15, 1.1))
        .aim(hand_l=(-20, 10, 0), hand_r=(-20, -10, 0))
        .size(orb=(1.7, 1.7, 2.6), eye=1.3, hand_l=1.3, hand_r=1.3)
    )
    thrown = hurling.shift(body=(0, -0.04, 0.3)).turn(body=(34, 0, 0)).size(orb=0.01)
    thrown = thrown.place(hand_l=(0.26, 0.8, 0.95), hand_r=(-0.26, 0.8, 0.95))
    recoiled = HOVER.shift(body=(0, 0.04, -0.1)).turn(body=(-8, 0, 0), skirt=(-18, 0, 0))
    return Clip(0.5, {0: hurling, 1: thrown, 4: recoiled.size(orb=0.01), 6: HOVER})


def hurt() -> Clip:
    swung = HOVER.shift(body=(0, -0.06, -0.12)).turn(body=(12, 0, 0), skirt=(22, 0, 0))
    return Clip(1 / 3, {0: STRUCK, 1: STRUCK.turn(skirt=(5, 0, 0)), 2: swung, 4: HOVER})


def die() -> Clip:
    wrung = CONJURING.turn(body=(-15, 50, 0), head=(-25, 0, 0)).size(orb=0.01, eye=1.6)
    wrung = wrung.place(orb=ORB).size(body=(0.8, 1.2, 0.8))
    empty = (
        Pose()
        .shift(body=(0, -0.7, 0))
        .turn(head=(-25, 0, 25), body=(0, 20, 0))
        .size(body=(1.3, 0.25, 1.3), head=(0.8, 1.8, 0.8), orb=0.01, eye=0.01)
    )
    billowing = empty.shift(body=(0, -0.25, 0)).size(body=(1.1, 0.7, 1.1), head=1, skirt=1.3)
    settling = empty.shift(body=(0, -0.64, 0)).size(body=(1.2, 0.34, 1.2))
    return Clip(
        1,
        {0: STRUCK, 2: wrung, 4: wrung.size(eye=2), 6: billowing, 8: empty, 9: settling, 11: empty},
    )


def clips() -> dict[str, Clip]:
    return {
        "idle": cycle(20, idle),
        "run": cycle(12, run),
        "windup": windup(),
        "attack": attack(),
        "hurt": hurt(),
        "die": die(),
    }
