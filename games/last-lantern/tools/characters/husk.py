"""The husk: a hunched skeleton that is mostly skull and cleaver. Crowds keep it to few triangles."""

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
    loft,
    polygon,
    tube,
    wave,
)

from .cloth import drape

GAIT = Gait(speed=2.4, frames=8, planted_frames=3, lift=0.18)
ANKLE = 0.08


def bone(start: tuple[float, ...], end: tuple[float, ...], color: c.Color = c.BONE) -> Shape:
    return tube([start, end], [0.075, 0.095], color, sides=4, caps=False).smooth(100)


def skull() -> Shape:
    half = [(0.2, 0.24), (0.29, 0.1), (0.28, -0.1), (0.14, -0.24)]
    outline = half + [(-x, z) for x, z in reversed(half)]
    levels = ((0.78, 0.98), (1, 1.05), (1, 1.3), (0.62, 1.42))
    dome = loft([[(x * s, y, z * s) for x, z in outline] for s, y in levels], c.BONE).smooth()
    front = [(0.035, 1.07, 0.245), (0.2, 1.07, 0.245), (0.2, 1.28, 0.245), (0.035, 1.23, 0.245)]
    side = [front[1], (0.24, 1.1, 0.19), (0.24, 1.26, 0.19), front[2]]
    sockets = (polygon(front, c.INK) + polygon(side, c.INK)).with_mirror().glowing()
    teeth = box(0.26, 0.11, 0.16, c.BONE).move(0, 0.94, 0.16).smooth(100)
    return (dome + sockets + teeth).move(z=0.22)


def cleaver() -> tuple[Shape, Shape]:
    """The iron, and a glowing edge that lies hidden in it until a wind-up draws it out."""
    outline = [(0.05, 0.08), (0.08, 0.7), (-0.2, 0.62), (-0.14, 0.16)]
    iron = extrude(outline, 0.1, c.MIST).paint(c.SLATE, lambda _, normal: normal[0] > 0.5)
    edge = box(0.12, 0.42, 0.08, c.GHOST).move(-0.06, 0.18).glowing()
    return iron.turn(x=90).turn(z=90), edge.turn(x=90).turn(z=90)


def build() -> Rig:
    rig = Rig()
    rag = drape([(0.24, 0.3, -0.08), (0.15, 0.6, -0.08)], c.TEAL, tatters=0.14, panels=8)
    rig.joint("hips", "root", (0, 0.52, -0.08), rag + bone((0, 0.5, -0.08), (0, 0.76, -0.08)))
    cage = [(0.15, 0), (0.2, 0.08), (0.21, 0.15), (0.25, 0.24), (0.24, 0.3), (0.16, 0.42)]
    ribs = lathe(cage, [c.BONE, c.NIGHT, c.BONE, c.NIGHT, c.BONE], sides=5).smooth()
    rig.joint("chest", "hips", (0, 0.66, -0.08), ribs.turn(x=22).move(0, 0.66, -0.1))
    rig.joint("head", "chest", (0, 1.04, 0.14), skull())
    eye = polygon(
        [(0.07, 1.11, 0.475), (0.16, 1.11, 0.475), (0.16, 1.2, 0.475), (0.07, 1.19, 0.475)], c.GHOST
    )
    rig.joint("eyes", "head", (0, 1.16, 0.47), eye.with_mirror().glowing())
    jaw = box(0.24, 0.08, 0.28, c.BONE).paint(c.DUSK, lambda _, normal: normal[1] > 0.5)
    rig.joint("jaw", "head", (0, 0.98, 0.18), jaw.move(0, 0.85, 0.28))
    shoulder, elbow, wrist = (0.22, 0.96, 0.02), (0.45, 0.8, -0.08), (0.55, 0.58, 0.1)
    rig.limbs(
        "chest",
        arm=(shoulder, bone(elbow, shoulder)),
        forearm=(elbow, bone(elbow, wrist)),
        hand=(wrist, blob(0.12, c.BONE, sides=4, rings=3).smooth(100).move(*wrist)),
    )
    grip = (-wrist[0], wrist[1], wrist[2])
    iron, edge = cleaver()
    rig.attach(iron.move(*grip), "hand_r")
    rig.joint("edge", "hand_r", (grip[0], grip[1], grip[2] + 0.4), edge.move(*grip))
    hip, knee, ankle = (0.12, 0.52, -0.08), (0.17, 0.31, 0.08), (0.15, ANKLE, -0.06)
    rig.limbs(
        "hips",
        thigh=(hip, bone(hip, knee, c.MIST)),
        shin=(knee, bone(ankle, knee)),
        foot=(ankle, box(0.15, 0.09, 0.25, c.BONE, taper=0.7).move(0.15, 0, 0)),
    )
    return rig


STAND = (
    Pose()
    .place(foot_l=(0.2, ANKLE, 0.05), foot_r=(-0.2, ANKLE, -0.14))
    .place(hand_l=(0.46, 0.58, 0.24), hand_r=(-0.46, 0.54, 0.05))
    .aim(foot_l=(0, 20, 0), foot_r=(0, -20, 0), hand_l=(40, 10, 0), hand_r=(14, -100, 20))
    .aim(head=(-12, 0, 0))
)
REARED = (
    STAND.shift(hips=(0, 0.04, -0.1), arm_r=(-0.06, 0.1, -0.06), edge=(0, -0.17, 0.02))
    .turn(chest=(-28, -25, -10), jaw=(32, 0, 0))
    .place(hand_l=(0.4, 0.9, 0.5), hand_r=(-0.42, 1.6, -0.5), foot_l=(0.2, ANKLE, 0.2))
    .aim(head=(-20, 0, 0), hand_r=(-112, 25, 0))
    .size(hand_r=1.25, eyes=1.25, edge=(1.5, 1.3, 1.25))
)
STRUCK = (
    STAND.shift(hips=(0, 0, -0.14), head=(0, 0.1, 0))
    .turn(chest=(-30, 15, 0), jaw=(35, 0, 0))
    .place(hand_l=(0.6, 0.95, 0.05), hand_r=(-0.6, 0.85, -0.3), foot_l=(0.2, 0.22, 0.15))
    .aim(head=(-28, -10, 15), hand_l=(-20, 40, 0), hand_r=(-40, -110, 0))
)


def idle(phase: float) -> Pose:
    sway, late = wave(phase), wave(phase - 0.2)
    return (
        STAND.shift(hips=(0.03 * sway, -0.02 + 0.025 * wave(2 * phase), 0))
        .turn(chest=(0, 0, -5 * sway), jaw=(12 + 12 * wave(4 * phase), 0, 0))
        .aim(head=(-12, 0, -9 * late))
        .place(hand_l=(0.46 + 0.04 * late, 0.56, 0.24), hand_r=(-0.46 + 0.04 * late, 0.54, 0.05))
    )


def run(phase: float) -> Pose:
    stride, late = wave(phase), wave(phase - 0.15)
    return (
        STAND.shift(hips=(0, -0.04 + 0.045 * wave(2 * phase - 0.85), 0.04))
        .turn(chest=(12, 14 * stride, -7 * late), jaw=(18 + 16 * wave(2 * phase - 0.3), 0, 0))
        .place(foot_l=GAIT.foot(phase, 0.15, ANKLE, -0.05))
        .place(foot_r=GAIT.foot(phase + 0.5, -0.15, ANKLE, -0.05))
        .place(hand_l=(0.42, 0.76 - 0.12 * late, 0.42 - 0.2 * stride))
        .place(hand_r=(-0.5, 0.6 + 0.06 * late, 0.05 + 0.22 * stride))
        .aim(
            head=(-12, 0, 10 * late),
            hand_l=(15 + 25 * late, 5, 0),
            hand_r=(15, -135 + 18 * late, 20),
        )
        .aim(foot_l=(12 - 20 * stride, 0, 0), foot_r=(12 + 20 * stride, 0, 0))
    )


def windup() -> Clip:
    dipped = STAND.shift(hips=(0, -0.12, 0)).turn(chest=(14, 0, 0))
    stretched = REARED.size(root=(0.94, 1.1, 0.94))
    trembling = REARED.aim(head=(-22, 0, 8))
    return Clip(0.5, {0: dipped, 1: stretched, 3: REARED, 4: trembling, 5: REARED})


def attack() -> Clip:
    pouncing = (
        REARED.shift(hips=(0, 0.06, 0.2))
        .turn(chest=(8, 10, 0))
        .place(hand_l=(0.55, 0.8, 0.1), hand_r=(-0.3, 1.35, 0.75), foot_l=(0.2, 0.2, 0.4))
        .aim(hand_r=(-40, 5, 0))
        .size(hand_r=(1.25, 1.7, 1.4))
    )
    chopped = (
        pouncing.shift(hips=(0, -0.12, 0.25))
        .turn(chest=(34, 28, 0), jaw=(0, 0, 0))
        .place(hand_l=(0.55, 0.8, -0.1), hand_r=(-0.2, 0.42, 0.85), foot_l=(0.2, ANKLE, 0.4))
        .aim(head=(0, 0, 0), hand_r=(2, 12, 0))
        .size(hand_r=1.25)
    )
    spent = chopped.turn(chest=(28, 20, 0)).size(hand_r=1, eyes=1, edge=1).shift(edge=(0, 0, 0))
    return Clip(0.5, {0: pouncing, 1: chopped, 3: spent, 6: STAND})


def hurt() -> Clip:
    sagged = STAND.shift(hips=(0, -0.1, -0.08)).turn(chest=(10, -8, 0)).aim(head=(5, -10, -12))
    return Clip(1 / 3, {0: STRUCK, 1: STRUCK.shift(head=(0, 0.16, 0)), 2: sagged, 4: STAND})


def die() -> Clip:
    burst = STRUCK.place(head=(0.05, 1.5, -0.1)).aim(head=(-50, 20, 30))
    heap = (
        STAND.place(hips=(0, 0.14, -0.1), chest=(-0.05, 0.18, -0.2), head=(0.3, 0.12, 0.3))
        .place(arm_l=(0.25, 0.07, -0.3), arm_r=(-0.25, 0.07, 0))
        .place(hand_l=(0.75, 0.08, -0.2), hand_r=(-0.7, 0.08, 0.25))
        .place(foot_l=(0.1, ANKLE, 0.42), foot_r=(-0.35, ANKLE, 0.36))
        .aim(chest=(-105, 20, 0), head=(-28, -10, 14), hand_l=(0, 110, 0), hand_r=(0, -60, 90))
        .size(eyes=0.01)
    )
    # The skull hangs in the air while the body drops from under it.
    dropped = heap.place(head=(0.14, 1.15, 0.05)).aim(head=(-30, 10, -25)).size(eyes=1)
    bounced = heap.place(head=(0.34, 0.34, 0.34)).aim(head=(-20, 0, -10)).size(eyes=1)
    poses = {0: STRUCK, 1: burst, 3: dropped, 5: heap.size(eyes=1), 6: bounced, 8: heap}
    return Clip(0.75, poses)


def clips() -> dict[str, Clip]:
    return {
        "idle": cycle(16, idle),
        "run": cycle(GAIT.frames, run),
        "windup": windup(),
        "attack": attack(),
        "hurt": hurt(),
        "die": die(),
    }
