"""The brute: a bull of grave stone that walks on its fists, with headstones down its back."""

from tools import palette as c
from tools.kit import (
    Clip,
    Gait,
    Pose,
    Rig,
    Shape,
    blob,
    box,
    cycle,
    extrude,
    lathe,
    limb,
    loft,
    tube,
    wave,
)

WALK = Gait(speed=1.8, frames=12, planted_frames=6, lift=0.22)
CHARGE = Gait(speed=7.0, frames=6, planted_frames=2, lift=0.35)
WRIST, ANKLE = 0.42, 0.2


def boulder(radius: float, seed: int) -> Shape:
    return blob(radius, c.STONE, sides=7).roughen(radius * 0.08, seed)


def split(radius: float, seed: int) -> Shape:
    """A boulder in two halves, with grave light in the crack."""
    half = lathe(
        [(radius, 0.05), (radius * 0.8, radius * 0.65), (radius * 0.3, radius)], c.STONE, sides=7
    )
    light = lathe([(radius * 0.96, -0.08), (radius * 0.96, 0.08)], c.TEAL, sides=7, caps=False)
    halves = (half + half.scale(1, -1, 1)).roughen(radius * 0.04, seed)
    return (halves + light.glowing()).turn(x=80, y=8)


def headstone() -> Shape:
    half = [(0.26, 0), (0.26, 0.52), (0.13, 0.68)]
    slab = extrude(half + [(-x, y) for x, y in reversed(half)], 0.16, c.MIST)
    rune = box(0.07, 0.34, 0.18, c.GHOST).move(y=0.22) + box(0.26, 0.07, 0.18, c.GHOST).move(y=0.4)
    return slab + rune.glowing()


def head() -> Shape:
    levels = [
        (0.19, 0.82, 1.02, 1.3),
        (0.24, 1.1, 0.8, 1.26),
        (0.4, 1.3, 0.55, 1.16),
        (0.4, 1.6, 0.55, 1.06),
        (0.26, 1.72, 0.6, 0.95),
    ]
    rings = [
        [
            (x * 0.7, y, front),
            (x, y, front - 0.14),
            (x, y, back),
            (-x, y, back),
            (-x, y, front - 0.14),
            (-x * 0.7, y, front),
        ]
        for x, y, back, front in levels
    ]
    skull = loft(rings, c.BONE).smooth(60)
    socket = box(0.3, 0.24, 0.2, c.INK).turn(-16, 20, 20).move(0.24, 1.25, 1.06)
    nostril = box(0.07, 0.14, 0.04, c.INK).move(0.07, 0.9, 1.28)
    path = [(0.3, 1.58, 0.76), (0.72, 1.64, 0.76), (0.95, 1.92, 0.8), (0.8, 2.3, 0.92)]
    horn = tube(path, [0.14, 0.15, 0.13, 0], [c.BONE, c.WHITE, c.WHITE], sides=6).smooth()
    return skull + ((socket + nostril).glowing() + horn).with_mirror()


def build() -> Rig:
    rig = Rig()
    rig.joint("hips", "root", (0, 0.85, -0.55), boulder(0.48, 1).move(0, 0.9, -0.55))
    stone = headstone().scale(0.8).turn(-30, 0, -12).move(0.05, 1.2, -0.7)
    rig.joint("footstone", "hips", (0.05, 1.2, -0.7), stone)
    hump = split(0.7, 2).scale(1.05, 0.85, 1)
    hump = hump.paint(c.MOSS, lambda centre, normal: normal[1] > 0.6 and centre[2] < -0.15)
    rig.joint("chest", "hips", (0, 1.1, -0.3), hump.move(0, 1.25, 0))
    stone = headstone().turn(-12, 0, 7).move(0, 1.6, -0.25)
    rig.joint("headstone", "chest", (0, 1.6, -0.25), stone)
    rig.joint("head", "chest", (0, 1.3, 0.55), head())
    eye = box(0.15, 0.11, 0.12, c.GHOST).turn(-16, 20, 20).move(0.24, 1.33, 1.11)
    rig.joint("eyes", "head", (0, 1.38, 1.1), eye.with_mirror().glowing())
    shoulder, elbow, wrist = (0.7, 1.38, 0.1), (1, 0.92, -0.1), (0.92, WRIST, 0.3)
    pauldron = (
        boulder(0.38, 3)
        .paint(c.MOSS, lambda _, normal: normal[1] > 0.85 and normal[0] > 0)
        .move(0.76, 1.4, 0.06)
    )
    seam = limb(elbow, wrist, 0.2, c.GHOST, sides=6).glowing()
    forearm = limb(elbow, (0.935, 0.52, 0.22), 0.23, c.STONE, sides=6, tip=0.3)
    rig.limbs(
        "chest",
        arm=(shoulder, pauldron + limb(shoulder, elbow, 0.22, c.SLATE, sides=6)),
        forearm=(elbow, forearm + seam),
        hand=(wrist, box(0.54, 0.44, 0.56, c.STONE, bevel=0.1).move(0.92, 0, 0.34)),
    )
    hip, knee, ankle = (0.34, 0.85, -0.6), (0.42, 0.52, -0.36), (0.42, ANKLE, -0.66)
    rig.limbs(
        "hips",
        thigh=(hip, limb(hip, knee, 0.32, c.STONE, sides=6, tip=0.24)),
        shin=(knee, limb(knee, ankle, 0.22, c.SLATE, sides=6)),
        foot=(ankle, box(0.46, 0.26, 0.5, c.STONE, taper=0.8).move(0.42, 0, -0.62)),
    )
    return rig


STAND = (
    Pose()
    .place(hand_l=(0.92, WRIST, 0.36), hand_r=(-0.92, WRIST, 0.36))
    .place(foot_l=(0.46, ANKLE, -0.66), foot_r=(-0.46, ANKLE, -0.66))
    .aim(hand_l=(0, 0, 0), hand_r=(0, 0, 0), foot_l=(0, 0, 0), foot_r=(0, 0, 0), head=(-8, 0, 0))
)
REARED = (
    STAND.shift(hips=(0, 0.08, -0.05))
    .turn(chest=(-45, 0, 0))
    .place(hand_l=(1.45, 1.75, 0), hand_r=(-1.45, 1.75, 0))
    .aim(head=(-20, 0, 0), hand_l=(-120, 50, 0), hand_r=(-120, -50, 0))
    .size(eyes=1.25)
)
LOWERED = (
    STAND.shift(hips=(0, 0.04, -0.22))
    .turn(hips=(14, 0, 0), chest=(14, 0, 0))
    .place(hand_l=(1.05, WRIST, 0.4), hand_r=(-1.05, WRIST, 0.4))
    .aim(head=(24, 0, 0))
    .size(eyes=1.3, head=1.12, headstone=1.45, footstone=1.45)
)
STRUCK = (
    STAND.shift(hips=(0, 0, -0.16))
    .turn(chest=(-14, 10, 6))
    .place(hand_l=(1, 0.75, 0.3))
    .aim(head=(-20, -16, 14))
    .size(eyes=(1, 0.5, 1))
)


def idle(phase: float) -> Pose:
    return (
        STAND.shift(hips=(0, 0.02 * wave(phase), 0))
        .turn(chest=(-4 * wave(phase), 0, 0))
        .aim(head=(-8 - 4 * wave(phase - 0.2), 6 * wave(phase - 0.4), 0))
    )


def run(phase: float) -> Pose:
    roll = wave(phase - 0.25)
    return (
        STAND.shift(hips=(0.05 * roll, -0.06 + 0.04 * wave(2 * phase - 0.6), 0))
        .turn(hips=(0, 6 * wave(phase), 0), chest=(2, -18 * wave(phase), 6 * roll))
        .place(hand_l=WALK.foot(phase, 0.9, WRIST, 0.25))
        .place(hand_r=WALK.foot(phase + 0.5, -0.9, WRIST, 0.25))
        .place(foot_l=WALK.foot(phase + 0.5, 0.44, ANKLE, -0.6))
        .place(foot_r=WALK.foot(phase, -0.44, ANKLE, -0.6))
        .aim(head=(-6 + 4 * wave(2 * phase - 0.2), 0, -6 * roll))
    )


def windup() -> Clip:
    dipped = STAND.turn(chest=(10, 0, 0))
    slammed = LOWERED.size(root=(1.06, 0.9, 1.04))
    pawing = LOWERED.place(hand_r=(-1, 0.7, 0.65)).aim(head=(24, 0, 6), hand_r=(-30, 0, 0))
    scraped = LOWERED.place(hand_r=(-1.05, 0.5, -0.4)).aim(head=(24, 0, -6), hand_r=(40, 0, 0))
    towering = REARED.turn(chest=(-54, 0, 0))
    poses = {0: dipped, 2: REARED, 4: towering, 5: slammed, 6: LOWERED, 7: pawing, 8: scraped}
    return Clip(0.9, poses | {10: LOWERED.shift(hips=(0, -0.04, -0.34))})


def charge(phase: float) -> Pose:
    rock = wave(phase - 0.15)
    return (
        LOWERED.shift(hips=(0, 0.04 + 0.08 * rock, 0.1))
        .turn(hips=(8 + 10 * rock, 0, 0), chest=(4, 0, 0))
        .place(hand_l=CHARGE.foot(phase, 0.88, WRIST, 0.3))
        .place(hand_r=CHARGE.foot(phase, -0.88, WRIST, 0.3))
        .place(foot_l=CHARGE.foot(phase + 0.5, 0.42, ANKLE, -0.55))
        .place(foot_r=CHARGE.foot(phase + 0.5, -0.42, ANKLE, -0.55))
        .aim(head=(28 + 6 * wave(phase - 0.3), 0, 0))
        .aim(hand_l=(10 - 30 * wave(phase + 0.1), 0, 0), hand_r=(10 - 30 * wave(phase + 0.1), 0, 0))
    )


def hurt() -> Clip:
    shaken = STAND.turn(chest=(6, -4, 0)).aim(head=(4, 10, -10))
    return Clip(1 / 3, {0: STRUCK, 1: STRUCK.aim(head=(-14, -22, 8)), 2: shaken, 4: STAND})


def die() -> Clip:
    rubble = (
        STAND.shift(hips=(0, -0.5, 0))
        .turn(chest=(22, 0, 8))
        .place(arm_l=(0.95, 0.28, 0), arm_r=(-0.9, 0.28, 0.1), head=(0.15, 0.3, 0.95))
        .place(hand_l=(1.4, 0.36, 0.75), hand_r=(-1.45, 0.36, 0.6))
        .place(foot_l=(0.75, ANKLE, -1), foot_r=(-0.7, ANKLE, -1.05))
        .aim(head=(-25, -10, -18), hand_l=(0, 30, 15), hand_r=(10, -40, 0))
        .size(eyes=0.01)
    )
    jolted = rubble.shift(hips=(0, -0.4, 0)).place(head=(0.1, 0.52, 0.8)).size(eyes=1)
    tottering = REARED.turn(chest=(-35, 12, 12)).place(
        hand_l=(1.2, 1.2, 0.3), hand_r=(-1.2, 1.5, 0.3)
    )
    poses = {0: STRUCK, 2: REARED, 6: tottering, 8: rubble.size(eyes=1), 9: jolted}
    return Clip(1.25, poses | {11: rubble.size(eyes=1), 14: rubble})


def clips() -> dict[str, Clip]:
    return {
        "idle": cycle(24, idle),
        "run": cycle(WALK.frames, run),
        "windup": windup(),
        "attack": cycle(CHARGE.frames, charge),
        "hurt": hurt(),
        "die": die(),
    }
