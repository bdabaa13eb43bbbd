"""The hexer: an empty violet robe with one eye, afloat, nursing an orb."""

from tools import palette as c
from tools.kit import Clip, Pose, Rig, Shape, blob, box, cycle, extrude, join, limb, tube, wave

from .cloth import drape

ORB = (0, 0.9, 0.62)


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
    rim = rim.glowing(lambda _, normal: normal[2] > 0.5)
    return peak + (rim + void).scale(1.12).turn(x=-16).move(0, 1.31, 0.19)


def build() -> Rig:
    rig = Rig()
    rig.joint("body", "root", (0, 0.9, 0))
    rig.joint("skirt", "body", (0, 0.45, 0))
    folds = [(0.1, 0.12, -0.14), (0.22, 0.4, -0.04)]
    wisp = drape(folds, c.TEAL, panels=6).glowing()
    folds = [(0.36, 0.3, -0.05), (0.31, 0.54, -0.03), (0.18, 0.85, 0), (0.2, 1.05, 0)]
    robe = drape(folds, [c.ORCHID, c.VIOLET, c.NIGHT], lining=c.NIGHT, tatters=0.18)
    rig.attach(robe + wisp, "body", "skirt")
    collar = [(0.46, 0.9, 0), (0.32, 1.08, 0), (0.14, 1.14, 0)]
    rig.attach(drape(collar, c.BONE, lining=c.NIGHT, opening=20, tatters=0.13, panels=10), "body")
    rig.joint("head", "body", (0, 1.1, 0), hood())
    eye = extrude([(-0.11, 0), (0, -0.1), (0.11, 0), (0, 0.1)], 0.06, c.GHOST)
    eye += box(0.06, 0.07, 0.08, c.WHITE).move(y=-0.035)
    rig.joint("eye", "head", (0, 1.34, 0.32), eye.glowing().turn(x=-16).move(0, 1.34, 0.32))
    shoulder, elbow, wrist = (0.22, 1.02, 0), (0.46, 0.9, -0.08), (0.66, 0.8, 0.08)
    sleeve = tube(
        [elbow, (0.61, 0.81, 0.04), wrist], [0.09, 0.15, 0.17], [c.VIOLET, c.ORCHID], sides=6
    )
    fingers = join(
        limb((0, 0, 0), (0, spread, 0.3), 0.09, c.BONE, sides=3, tip=0.03)
        for spread in (-0.11, 0, 0.11)
    )
    rig.limbs(
        "body",
        arm=(shoulder, limb(shoulder, elbow, 0.1, c.VIOLET, sides=6).smooth()),
        forearm=(elbow, sleeve.smooth()),
        hand=(wrist, fingers.smooth(130).move(*wrist)),
    )
    orb = blob(0.15, c.GHOST, rings=6).inside_out() + blob(0.085, c.WHITE)
    rig.joint("orb", "root", ORB, orb.glowing().move(*ORB))
    return rig


HOVER = (
    Pose()
    .shift(head=(0, 0.04, 0))
    .place(hand_l=(0.66, 0.98, 0.12), hand_r=(-0.66, 0.98, 0.12), orb=ORB)
    .aim(hand_l=(-35, 45, 0), hand_r=(-35, -45, 0))
)
CONJURING = (
    HOVER.shift(body=(0, 0.25, -0.08))
    .turn(body=(-10, 0, 0), skirt=(12, 0, 0))
    .place(hand_l=(0.58, 1.68, 0), hand_r=(-0.58, 1.68, 0), orb=(0, 2.42, 0.05))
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
        HOVER.shift(body=(0, 0.06 + 0.06 * wave(phase), 0))
        .turn(
            skirt=(6 * wave(phase - 0.25), 14 * wave(phase), 0), head=(0, 0, 4 * wave(phase - 0.3))
        )
        .place(hand_l=(0.66, 0.98 + late, 0.12), hand_r=(-0.66, 0.98 + late, 0.12))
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
    wrung = CONJURING.turn(body=(-10, -20, 0), head=(-10, 0, 0)).size(orb=0.01, eye=1.6)
    wrung = wrung.place(orb=ORB).size(body=(0.8, 1.2, 0.8))
    empty = (
        Pose()
        .shift(body=(0, -0.76, 0))
        .turn(head=(0, -15, 8))
        .size(body=(1, 0.25, 1), head=(0.95, 3.4, 0.95), skirt=(1.9, 0.4, 1.9))
        .size(orb=0.01, eye=0.01, arm_l=0.4, arm_r=0.4)
        .shift(skirt=(0, 0.1, 0))
    )
    billowing = empty.shift(body=(0, -0.15, 0), skirt=(0, 0, 0))
    billowing = billowing.size(body=(1.1, 0.7, 1.1), head=(0.9, 1.4, 0.9), skirt=1.4)
    squashed = empty.size(head=(1.1, 2.2, 1.1))
    poses = {0: STRUCK, 2: wrung, 4: wrung.size(eye=2), 6: billowing, 8: squashed, 10: empty}
    return Clip(1, poses)


def clips() -> dict[str, Clip]:
    return {
        "idle": cycle(20, idle),
        "run": cycle(12, run),
        "windup": windup(),
        "attack": attack(),
        "hurt": hurt(),
        "die": die(),
    }
