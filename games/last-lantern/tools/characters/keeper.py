"""The keeper: a wide hat, a red cloak, a lantern and a hooked blade."""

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
    tube,
    wave,
)

from .cloth import drape

GAIT = Gait(speed=4.0, frames=8, planted_frames=2, lift=0.24)
ANKLE = 0.14
HAND = (0.56, 0.68, 0.04)


def hat() -> Shape:
    brim = lathe([(0.2, -0.01), (0.47, -0.03), (0.47, 0.01), (0.2, 0.06)], c.TAN, sides=12)
    crown = lathe([(0.24, 0.03), (0.22, 0.15), (0.17, 0.32)], [c.BLOOD, c.TAN], sides=10)
    crown = crown.glowing(lambda centre, _: centre[1] < 0.15)
    buckle = box(0.11, 0.11, 0.06, c.FLAME).move(y=0.05, z=0.21)
    # Worn far back, so that a camera above sees the eyes.
    return (brim.smooth(50) + crown.smooth(50) + buckle).turn(x=-20).move(y=1.4, z=-0.03)


def blade() -> Shape:
    back = [(-0.05, 0.1), (-0.1, 0.48), (-0.06, 0.72), (0.1, 0.86), (0.3, 0.8), (0.42, 0.56)]
    edge = [(0.25, 0.67), (0.14, 0.67), (0.07, 0.55), (0.06, 0.1)]
    steel = extrude(back + edge, 0.06, c.WHITE).paint(c.MIST, lambda _, n: abs(n[2]) < 0.5)
    guard = box(0.26, 0.07, 0.14, c.BRASS).move(y=0.08)
    # It gleams in any light, so that a strike reads in the dark.
    return (steel.glowing() + guard).turn(x=90).move(-HAND[0], HAND[1], HAND[2])


def lantern() -> Shape:
    glass = lathe([(0.12, -0.13), (0.17, 0.1)], c.FLAME, sides=6, caps=False).glowing()
    flame = box(0.09, 0.13, 0.31, c.WHITE).move(y=-0.1).around(3).scale(0.92).glowing()
    cap = lathe([(0.18, 0.1), (0.07, 0.19), (0.04, 0.28)], c.BRASS, sides=6)
    foot = lathe([(0.15, -0.19), (0.13, -0.13)], c.BRASS, sides=6)
    return glass + flame + cap + foot


def build() -> Rig:
    rig = Rig()
    tunic = lathe([(0.25, 0.44), (0.2, 0.6), (0.2, 0.69)], [c.BONE, c.BARK]).smooth()
    rig.joint(
        "hips", "root", (0, 0.56, 0), tunic + box(0.1, 0.09, 0.05, c.BRASS).move(0, 0.6, 0.19)
    )
    rig.joint("chest", "hips", (0, 0.7, 0), lathe([(0.2, 0.66), (0.21, 1)], c.BONE).smooth())
    rig.attach(
        drape(
            [(0.37, 0.84, 0), (0.3, 0.98, 0), (0.16, 1.07, 0)], c.BLOOD, lining=c.WINE, opening=40
        ),
        "chest",
    )
    face = lathe([(0.19, 1.04), (0.24, 1.18), (0.22, 1.42)], c.INK, sides=10).glowing()
    scarf = lathe([(0.2, 0.96), (0.27, 1.02), (0.22, 1.08)], [c.BLOOD, c.EMBER]).glowing()
    rig.joint("head", "chest", (0, 1.04, 0), face + scarf)
    eye = box(0.09, 0.14, 0.02, c.FLAME).turn(y=18).move(0.095, 1.19, 0.22)
    rig.joint("eyes", "head", (0, 1.25, 0.15), eye.with_mirror().glowing())
    rig.joint("hat", "head", (0, 1.4, -0.03), hat())
    quill = [(0.2, 1.48, -0.08), (0.27, 1.66, -0.22), (0.28, 1.72, -0.4), (0.27, 1.62, -0.58)]
    rig.joint("plume", "hat", quill[0], tube(quill, [0.04, 0.085, 0.08, 0], c.BONE).glowing())
    rig.joint("cloak", "chest", (0, 0.94, -0.1))
    rig.joint("hem", "cloak", (0, 0.5, -0.2))
    folds = [(0.45, 0.17, -0.1), (0.38, 0.5, -0.07), (0.3, 0.8, -0.04), (0.24, 0.97, 0)]
    cloak = drape(folds, c.BLOOD, lining=c.WINE, opening=150, tatters=0.12, panels=8)
    rig.attach(cloak, "cloak", "hem")
    shoulder, elbow = (0.24, 0.92, 0), (0.42, 0.8, -0.1)
    hip, knee, ankle = (0.13, 0.56, 0), (0.13, 0.35, 0.1), (0.13, ANKLE, 0)
    rig.limbs(
        "chest",
        arm=(shoulder, limb(shoulder, elbow, 0.09, c.BLOOD, sides=6).smooth()),
        forearm=(elbow, limb(elbow, HAND, 0.08, c.BLOOD, sides=6, tip=0.1).smooth()),
        hand=(HAND, blob(0.105, c.SKIN, sides=6).smooth().move(*HAND)),
    )
    rig.limbs(
        "hips",
        thigh=(hip, limb(hip, knee, 0.095, c.WOOD, sides=6).smooth()),
        shin=(knee, limb(knee, ankle, 0.11, c.TAN, sides=6, tip=0.09).smooth()),
        foot=(ankle, box(0.19, 0.15, 0.3, c.TAN, taper=0.8).move(0.13, 0, 0.05)),
    )
    rig.joint("blade", "hand_r", (-HAND[0], HAND[1], HAND[2]), blade())
    # The joint is at the flame, so that a light on it needs no offset.
    flame = (HAND[0], HAND[1] - 0.33, HAND[2])
    rig.joint("lantern", "hand_l", flame, lantern().move(*flame))
    return rig


STAND = (
    Pose()
    .shift(hips=(0, 0.02, 0))
    .place(foot_l=(0.17, ANKLE, 0.06), foot_r=(-0.17, ANKLE, -0.04))
    .aim(foot_l=(0, 15, 0), foot_r=(0, -20, 0), hand_l=(0, 0, 0), hand_r=(14, -108, 100))
    .place(hand_l=(0.55, 0.9, 0.26), hand_r=(-0.44, 0.62, -0.02))
)
LUNGE = STAND.shift(hips=(0, -0.1, 0.14)).place(
    foot_l=(0.2, ANKLE, -0.2), foot_r=(-0.18, ANKLE, 0.38)
)
CROUCH = STAND.shift(hips=(0, -0.14, -0.04)).place(
    foot_l=(0.24, ANKLE, 0.1), foot_r=(-0.24, ANKLE, -0.1)
)


def idle(phase: float) -> Pose:
    breath, late = wave(phase), wave(phase - 0.2)
    return (
        STAND.shift(hips=(0, 0.03 * breath, 0))
        .turn(
            cloak=(4 + 3 * late, 0, 0), hem=(5 * wave(phase - 0.35), 0, 0), plume=(9 * late, 0, 0)
        )
        .place(hand_l=(0.55, 0.9 + 0.03 * late, 0.26), hand_r=(-0.44, 0.62 + 0.03 * late, -0.02))
        .aim(hand_l=(0, 0, 6 * wave(phase - 0.4)))
    )


def run(phase: float) -> Pose:
    stride, bounce, late = wave(phase), wave(2 * phase - 0.8), wave(2 * phase)
    return (
        STAND.shift(hips=(0, -0.06 + 0.06 * bounce, 0.02))
        .turn(hips=(10, -10 * stride, 0), chest=(6, 22 * stride, 0), plume=(-15 + 14 * late, 0, 0))
        .aim(head=(2, 0, 3 * stride), cloak=(42 + 8 * late, 0, 8 * stride))
        .turn(hem=(18 - 20 * bounce, 0, 0), hat=(-4 * late, 0, 0))
        .place(
            foot_l=GAIT.foot(phase, 0.13, ANKLE, 0.03),
            foot_r=GAIT.foot(phase + 0.5, -0.13, ANKLE, 0.03),
        )
        .aim(
            foot_l=(25 - 35 * wave(phase + 0.05), 0, 0), foot_r=(25 + 35 * wave(phase + 0.05), 0, 0)
        )
        .place(hand_l=(0.42, 0.98 + 0.04 * late, 0.58 - 0.08 * stride))
        .place(hand_r=(-0.52, 0.72, 0.02 + 0.24 * stride))
        .aim(hand_l=(4 + 16 * wave(phase - 0.15), 0, 0), hand_r=(5, -140 + 18 * stride, 100))
    )


def strike() -> Clip:
    coiled = (
        CROUCH.turn(hips=(0, -25, 0), chest=(-6, -35, 0), head=(0, 40, 0), cloak=(8, 0, 0))
        .place(hand_r=(-0.42, 0.98, -0.4), hand_l=(0.26, 0.82, 0.45))
        .aim(hand_r=(-30, -150, 0))
    )
    sweeping = (
        LUNGE.turn(hips=(8, 10, 0), chest=(8, 10, 0), head=(-12, -15, 0), cloak=(25, -20, 0))
        .place(hand_r=(-0.28, 0.76, 0.75), hand_l=(0.58, 0.85, -0.05))
        .aim(hand_r=(0, -22, 0), hand_l=(25, 0, 0))
        .size(blade=(1.7, 1, 1.35))
    )
    through = (
        LUNGE.turn(hips=(12, 30, 0), chest=(10, 38, 0), head=(-15, -40, 0), plume=(25, 0, 0))
        .turn(cloak=(42, -30, 0), hem=(20, 0, 0))
        .place(hand_r=(0.36, 0.7, 0.68), hand_l=(0.4, 0.92, -0.4))
        .aim(hand_r=(4, 68, 0), hand_l=(40, 0, 20))
        .size(blade=1.15)
    )
    spent = through.turn(cloak=(20, 10, 0), hem=(30, 0, 0)).aim(
        hand_r=(10, 88, 0), hand_l=(5, 0, 10)
    )
    back = STAND.shift(hips=(0, -0.05, 0.05)).turn(chest=(6, 15, 0)).aim(hand_r=(12, 5, 0))
    back = back.place(hand_r=(-0.3, 0.62, 0.36))
    return Clip(0.35, {0: coiled, 1: sweeping, 2: through, 3: spent.size(blade=1), 4: back})


def dash() -> Clip:
    flying = (
        STAND.shift(hips=(0, -0.08, 0.1))
        .turn(hips=(42, 0, 0), chest=(14, 0, 0), hem=(10, 0, 0), plume=(-30, 0, 0))
        .aim(head=(12, 0, 0), cloak=(88, 0, 0), foot_l=(30, 0, 0), foot_r=(85, 0, 0))
        .place(foot_l=(0.14, 0.22, 0.25), foot_r=(-0.14, 0.3, -0.45))
        .place(hand_l=(0.52, 0.72, 0.1), hand_r=(-0.5, 0.72, 0.1))
        .aim(hand_l=(65, 0, 0), hand_r=(0, -165, 90))
        .size(cloak=(1, 1.3, 0.8))
    )
    stretched = flying.size(root=(0.92, 0.92, 1.25)).turn(hem=(-12, 0, 0))
    skidding = (
        CROUCH.turn(hips=(-6, 0, 0), cloak=(50, 0, 0), hem=(35, 0, 0), hat=(10, 0, 0))
        .place(foot_l=(0.18, ANKLE, 0.32), hand_l=(0.52, 0.82, 0.25))
        .aim(hand_l=(-35, 0, 0), hand_r=(0, -105, 90))
    )
    return Clip(0.25, {0: flying, 1: stretched, 2: skidding, 3: CROUCH})


def blast() -> Clip:
    gathered = (
        CROUCH.turn(chest=(18, -25, 0), head=(6, 15, 0))
        .place(hand_l=(0.05, 0.72, 0.48), hand_r=(-0.46, 0.6, -0.15))
        .aim(hand_r=(0, -115, 90))
    )
    tight = gathered.size(root=(1.08, 0.88, 1.08), lantern=0.8)
    # The lantern is swung over the fist, to clear the hat.
    burst = (
        STAND.shift(hips=(0, 0.2, 0), arm_l=(0.08, 0.12, 0.08))
        .turn(chest=(-10, -10, 12), head=(-8, 10, 0), cloak=(65, 0, 0), hem=(25, 0, 0))
        .place(foot_l=(0.2, 0.36, 0.12), foot_r=(-0.2, 0.24, -0.1))
        .place(hand_l=(0.55, 1.7, 0.32), hand_r=(-0.7, 0.95, -0.1))
        .aim(hand_l=(0, 0, 165), hand_r=(10, -105, 90))
        .size(lantern=1.5, cloak=(1.5, 1.1, 1), eyes=1.25)
    )
    peak = burst.size(lantern=1.9).shift(hat=(0, 0.1, -0.04)).turn(hem=(45, 0, 0))
    falling = burst.shift(hips=(0, 0.1, 0)).size(lantern=1.2).aim(hand_l=(0, 0, 115))
    landed = CROUCH.turn(cloak=(30, 0, 0), hem=(30, 0, 0)).aim(hand_l=(0, 0, 30))
    return Clip(0.5, {0: gathered, 1: tight, 2: burst, 3: peak, 4: falling, 5: landed, 6: STAND})


STRUCK = (
    STAND.shift(hips=(0, -0.02, -0.14), hat=(0, 0.06, 0.04))
    .turn(hips=(-12, 0, 0), chest=(-14, 12, 0), head=(8, 0, 8), hat=(8, 0, 10), cloak=(20, 0, 0))
    .place(foot_l=(0.17, 0.26, 0.22), hand_l=(0.58, 1.05, 0), hand_r=(-0.55, 0.95, 0.08))
    .aim(foot_l=(-35, 0, 0), hand_l=(-35, 0, 20), hand_r=(-25, -110, 90))
    .size(eyes=(1.2, 0.6, 1.2))
)


def hurt() -> Clip:
    hunched = CROUCH.turn(chest=(14, 0, 0), hat=(10, 0, -6)).aim(hand_l=(20, 0, 0))
    return Clip(1 / 3, {0: STRUCK, 1: STRUCK.shift(hips=(0, -0.08, -0.18)), 2: hunched, 4: STAND})


def die() -> Clip:
    kneeling = (
        STAND.shift(hips=(0, -0.26, 0))
        .turn(chest=(12, 0, 0), head=(10, 0, 8), cloak=(15, 0, 0), hem=(25, 0, 0))
        .place(foot_l=(0.16, ANKLE, -0.25), foot_r=(-0.16, ANKLE, -0.25))
        .aim(foot_l=(70, 0, 0), foot_r=(70, 0, 0), hand_r=(14, -100, 0))
        .place(hand_l=(0.52, 0.56, 0.24), hand_r=(-0.45, 0.36, 0.1))
        .size(eyes=(1, 0.5, 1))
    )
    swaying = kneeling.turn(chest=(24, 0, -6), head=(18, 0, 0))
    lying = (
        kneeling.shift(hips=(0, -0.36, 0.1))
        .turn(hips=(86, 0, 0), chest=(0, 0, 0), head=(0, 30, 0), cloak=(-4, 0, 0), hem=(-8, 0, 0))
        .place(foot_l=(0.22, 0.16, -0.45), foot_r=(-0.2, 0.16, -0.4))
        .place(hand_l=(0.55, 0.1, 0.7), hand_r=(-0.58, 0.08, 0.4))
        .place(hat=(-0.12, 0.1, 1.2), lantern=(0.95, 0.19, 0.55))
        .aim(hat=(20, 0, 8), lantern=(0, 0, 0), hand_r=(0, -110, 0))
        .size(eyes=0.01, cloak=(1.15, 1, 0.5))
    )
    bounced = lying.shift(hips=(0, -0.3, 0.1)).turn(hem=(35, 0, 0)).place(hat=(-0.06, 0.4, 1.15))
    reeling = STRUCK.turn(chest=(-22, 20, 0)).shift(hat=(0, 0.16, 0.06))
    poses = {0: STRUCK, 2: reeling, 4: kneeling, 8: swaying, 10: lying, 11: bounced, 13: lying}
    return Clip(1.25, poses)


def kindle() -> Clip:
    drawn = CROUCH.turn(chest=(8, 20, 0)).place(hand_l=(0.52, 0.75, -0.1)).aim(hand_l=(25, 0, 0))
    offered = (
        STAND.shift(hips=(0, 0, 0.14), arm_l=(0, 0.05, 0.08))
        .turn(hips=(6, -15, 0), chest=(0, -25, 6), head=(-12, 30, 0), cloak=(15, 0, 0))
        .place(foot_l=(0.17, ANKLE, 0.3), hand_l=(0.25, 1.45, 0.8), hand_r=(-0.45, 0.68, -0.2))
        .aim(hand_l=(-45, 0, 0), hand_r=(15, -115, 90))
    )
    flaring = offered.size(lantern=1.45, eyes=1.2).aim(hand_l=(-35, 0, 0))
    blown = flaring.turn(cloak=(45, 0, 0), hem=(25, 0, 0), hat=(-10, 0, 0), plume=(-25, 0, 0))
    eased = offered.aim(hand_l=(-20, 0, 0))
    return Clip(1, {0: STAND, 2: drawn, 4: offered, 6: flaring, 7: blown, 9: eased, 12: STAND})


def clips() -> dict[str, Clip]:
    return {
        "idle": cycle(18, idle),
        "run": cycle(GAIT.frames, run),
        "strike": strike(),
        "dash": dash(),
        "blast": blast(),
        "hurt": hurt(),
        "die": die(),
        "kindle": kindle(),
    }
