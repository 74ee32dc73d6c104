"""Bring a ball to rest in the middle of a beam, by tilting the beam.

upswing train examples/ball_and_beam.py
"""

import numpy as np

from upswing.extend import Problem, clamp, sincos


class BallAndBeam(Problem):
    starts = {"place": (-0.8, 0.8), "speed": (-0.5, 0.5), "tilt": (-0.1, 0.1)}
    actions = ("turn",)
    dt, seconds, goal = 0.02, 6, 0.8

    def step(self, state, actions):
        (place, speed, tilt), (turn,) = state, actions
        tilt = clamp(tilt + 2.0 * turn * self.dt, -0.4, 0.4)
        sine, _ = sincos(tilt)
        speed = speed + 5 / 7 * 9.81 * sine * self.dt  # a solid ball that rolls
        return [place + speed * self.dt, speed, tilt]

    def reward(self, state, actions):
        place, speed, _ = state
        return 1 / (1 + 50 * place**2 + speed**2)

    def failed(self, state):
        return np.abs(state[0]) > 1
