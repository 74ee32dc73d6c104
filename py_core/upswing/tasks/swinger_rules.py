"""The traced side of the swinger: aiming and firing, what is seen, what pays, and what is drawn.

The state is [street, lot], the particles' places and velocities, and each arm's web. Places are
measured from the start of the present lot, so that float32 stays as fine at 2 km as at the start.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from upswing.fuse import Array, Fields, clamp, cut
from upswing.physics import figure
from upswing.physics.chain import Vectors
from upswing.physics.figure import HIPS, Points, Rope
from upswing.physics.street import HALF_WIDTH, LOT, roof
from upswing.tasks.task import Move

ARMS = ("left", "right")
LOTS_SHOWN, LOTS_BEHIND = 16, 2
STREET_FRAME = {
    "at": {"speed": 1, "body": 2, "webs": 14, "roofs": 22},
    "lots": LOTS_SHOWN,
    "behind": LOTS_BEHIND,
    "lot": LOT,
    "halfWidth": HALF_WIDTH,
}
"""Where `picture` puts things, and the street's sizes, for whoever draws it."""
_SUBSTEPS = 6
_PAY, _FINE = 0.02, 0.5  # for a metre, and for a failure


class Body(NamedTuple):
    """A state, unpacked."""

    street: Array
    lot: Array
    places: Points
    speeds: Points
    ropes: list[Rope]
    waits: Fields  # seconds until each arm can fire

    @classmethod
    def of(cls, state: Fields) -> "Body":
        """Unpack a state."""
        (street, lot), *points, left, right = cut(state, 2, *[3] * 8, 6)
        ropes = [Rope(web[:3], web[3], web[4]) for web in (left, right)]
        return cls(street, lot, points[:4], points[4:], ropes, [left[5], right[5]])

    def fields(self) -> Fields:
        """Undo `of`."""
        points = [f for point in (*self.places, *self.speeds) for f in point]
        arms = zip(self.ropes, self.waits, strict=True)
        webs = [f for rope, wait in arms for f in (*rope.anchor, rope.length, rope.throttle, wait)]
        return [self.street, self.lot, *points, *webs]

    def measured_from(self, lot: Array) -> "Body":
        """Return the same body, with its places measured from the start of another lot."""
        back = LOT * (lot - self.lot)
        places = [[x - back, y, z] for x, y, z in self.places]
        ropes = [r._replace(anchor=[r.anchor[0] - back, *r.anchor[1:]]) for r in self.ropes]
        return self._replace(lot=lot, places=places, ropes=ropes)

    def centred(self) -> "Body":
        """Return it measured from the lot that its hips are in."""
        return self.measured_from(self.lot + np.floor(self.places[HIPS][0] * (1 / LOT)))

    def roof(self, x: Array, right: Array | float) -> Array:
        """Return the height of the building at a place."""
        return roof(self.street, self.lot + np.floor(x * (1 / LOT)), right)

    def progress_since(self, before: "Body") -> Array:
        """Return how far the hips have come (m)."""
        gone: Array = LOT * (self.lot - before.lot) + (
            self.places[HIPS][0] - before.places[HIPS][0]
        )
        return gone


@dataclass(frozen=True)
class SwingerRules:
    """See `Rules`. An arm's azimuth is outward from straight ahead, on its own side."""

    books = 1
    tallies = 4

    def state_from(self, physical: Fields) -> Fields:
        return Body.of([physical[0], np.zeros_like(physical[0]), *physical[1:]]).centred().fields()

    def physical(self, state: Fields) -> Fields:
        street, _, *rest = Body.of(state).measured_from(np.zeros_like(state[0])).fields()
        return [street, *rest]

    def observe(self, state: Fields) -> Fields:
        body = Body.of(state)
        x, y, z = body.places[HIPS]
        seen = [z, y, *figure.centre(body.speeds)]
        for rope, wait in zip(body.ropes, body.waits, strict=True):
            parts = [np.ones_like(x), *(a - b for a, b in zip(rope.anchor, (x, y, z), strict=True))]
            seen += [*(np.where(rope.throttle > 0, part, 0.0) for part in parts), wait]
        roofs = [body.roof(x + far, right) - y for far in (20, 45) for right in (0, 1)]
        return [*seen, *roofs, x * (1 / LOT)]

    def command(self, actions: Fields, plant: Fields) -> Fields:
        """For each arm, the tangents of half its two angles, and a trigger that is the throttle."""
        return actions

    def advance(
        self, state: Fields, actions: Fields, plant: Fields, forces: Vectors = ()
    ) -> Fields:
        return self.advance_working(state, actions, plant)[0]

    def advance_working(
        self, state: Fields, actions: Fields, plant: Fields
    ) -> tuple[Fields, Array]:
        """Also return the winch's work (J)."""
        body, dt, world = Body.of(state), plant[0], figure.World(*plant[4:])
        arms = [_fire(body, arm, actions[3 * arm : 3 * arm + 3], plant) for arm in range(2)]
        places, speeds, ropes = body.places, body.speeds, [rope for rope, _ in arms]
        worked = np.zeros_like(dt)
        for _ in range(_SUBSTEPS):
            x, _, z = places[HIPS]
            wall = body.roof(x, np.where(z > 0, np.ones_like(z), 0.0))
            places, speeds, ropes, work = figure.step(
                world, places, speeds, ropes, wall, dt / _SUBSTEPS
            )
            worked = worked + work
        moved = Body(body.street, body.lot, places, speeds, ropes, [wait for _, wait in arms])
        return moved.centred().fields(), worked

    def failed(self, state: Fields, plant: Fields) -> Array:
        places = Body.of(state).places
        safe = np.abs(places[HIPS][2]) < HALF_WIDTH
        for _, y, _ in places:
            safe = safe & (y > figure.RADIUS)
        return ~safe

    def earn(self, books: Fields, move: Move, plant: Fields, shaping: Fields) -> Fields:
        paid = books[0] + _PAY * Body.of(move.state).progress_since(Body.of(move.before))
        return [np.where(self.failed(move.state, plant), paid - _FINE, paid)]

    def tally(
        self, tally: Fields, before: Fields, state: Fields, plant: Fields
    ) -> tuple[Fields, Array]:
        (steps, distance, free, _), body, lost = tally, Body.of(state), self.failed(state, plant)
        free = np.where((body.ropes[0].throttle > 0) | (body.ropes[1].throttle > 0), free, free + 1)
        distance = distance + body.progress_since(Body.of(before))
        return [steps + 1, distance, free, np.where(lost, np.ones_like(steps), 0.0)], lost

    def picture(self, state: Fields, plant: Fields) -> Fields:
        """The distance, the speed, the particles, each web's throttle and anchor, and the roofs.

        A lot keeps its place among the roofs, its number modulo `LOTS_SHOWN`, while it is in view.
        """
        last = state[1] + (LOTS_SHOWN - LOTS_BEHIND - 1)
        lots = [at + LOTS_SHOWN * np.floor((last - at) / LOTS_SHOWN) for at in range(LOTS_SHOWN)]
        body = Body.of(state).measured_from(np.zeros_like(last))
        vx, vy, vz = figure.centre(body.speeds)
        return [
            body.places[HIPS][0],
            np.sqrt(vx * vx + vy * vy + vz * vz),
            *(f for place in body.places for f in place),
            *(f for rope in body.ropes for f in (rope.throttle, *rope.anchor)),
            *(roof(body.street, lot, right) for lot in lots for right in (0, 1)),
            np.where(self.failed(state, plant), 0.0, np.ones_like(last)),
        ]

    def steer(self, state: Fields, wish: Fields, plant: Fields) -> Fields:
        """A wish to one side holds that arm's trigger. It is aimed ahead, under a roof."""
        body, side, actions = Body.of(state), wish[0] + wish[1], []
        for arm, outward in enumerate((-1, 1)):
            x, y, z = body.places[arm]
            ahead = np.where(body.roof(x + 32, arm) > 0, 32.0, 57 * np.ones_like(x))
            across, up = (
                HALF_WIDTH - outward * z,
                clamp(body.roof(x + ahead, arm) - 2 - y, -80.0, 30.0),
            )
            level = np.sqrt(ahead * ahead + across * across)
            trigger = np.where(outward * side > 0, 0.45, -np.ones_like(x))
            actions += [
                across / (level + ahead),
                up / (np.sqrt(level * level + up * up) + level),
                trigger,
            ]
        return actions

    def pull(self, state: Fields, plant: Fields, grip: Fields, target: Fields) -> Vectors:
        return []


def _fire(body: Body, arm: int, actions: Fields, plant: Fields) -> tuple[Rope, Array]:
    """Return an arm's web and its wait, once it has held on, let go, hit or missed."""
    (azimuth, elevation, trigger), (dt, reach, refire, retry) = actions, plant[:4]
    (x, y, z), rope, wait = body.places[arm], body.ropes[arm], body.waits[arm]
    (sideways, ahead), (up, level) = _from_half_tangent(azimuth), _from_half_tangent(elevation)
    dz = level * sideways * (2 * arm - 1)
    wall = np.where(dz > 0, HALF_WIDTH, -HALF_WIDTH * np.ones_like(dz))
    far = clamp(np.abs(wall - z) / (np.abs(dz) + 1e-6), 0.0, 2 * reach)
    spot = [x + far * level * ahead, y + far * up, wall]
    top = body.roof(spot[0], np.where(dz > 0, np.ones_like(dz), 0.0))

    held, attached = trigger > 0, rope.throttle > 0
    firing = held & ~attached & (wait < 0.5 * dt)
    hit = firing & (far <= reach) & (spot[1] > 0) & (spot[1] < top)
    anchor = [np.where(hit, new, old) for new, old in zip(spot, rope.anchor, strict=True)]
    throttle = np.where(held & (attached | hit), trigger, 0.0)
    wait = np.where(attached & ~held, refire, np.where(firing & ~hit, retry, wait)) - dt
    return Rope(anchor, np.where(hit, far, rope.length), throttle), np.where(wait > 0, wait, 0.0)


def _from_half_tangent(tangent: Array) -> tuple[Array, Array]:
    """Return an angle's sine and cosine."""
    shrink = 1 / (1 + tangent * tangent)
    return 2 * tangent * shrink, (1 - tangent * tangent) * shrink
