"""The same pendulums in MuJoCo, which shares no code and no formulation with Upswing."""

import mujoco
import numpy as np

CART_MASS = 1e10  # so heavy that the chain cannot disturb its acceleration


def _point(length, mass):
    return f'<inertial pos="0 0 {length}" mass="{mass}" diaginertia="1e-12 1e-12 1e-12"/>'


def _rod(length, mass, density):
    """MuJoCo works out the inertia of a thin cylinder with a tiny ball on its end."""
    return f"""<geom type="cylinder" fromto="0 0 0 0 0 {length}" size="2e-4" contype="0"
        mass="{density * length}"/>
        <geom size="2e-4" pos="0 0 {length}" mass="{mass}" contype="0"/>"""


class MujocoChain:
    """A chain on a cart. Its `state` is [x, v, angle1, rate1, ...], with absolute angles."""

    def __init__(
        self, lengths, masses, gravity=9.81, drag=0.0, timestep=1 / 1200, density=0, rub=0
    ):
        bodies = ""
        for i in reversed(range(len(lengths))):
            bodies = f"""<body pos="0 0 {lengths[i - 1] if i else 0}">
                <joint axis="0 1 0" damping="{rub}"/>
                {_rod(lengths[i], masses[i], density) if density else _point(lengths[i], masses[i])}
                {bodies}</body>"""
        self.model = mujoco.MjModel.from_xml_string(f"""<mujoco>
            <option timestep="{timestep}" integrator="RK4" gravity="0 0 {-gravity}"/>
            <worldbody><body><joint type="slide" axis="1 0 0"/>
            <inertial pos="0 0 0" mass="{CART_MASS}" diaginertia="1 1 1"/>{bodies}
            </body></worldbody></mujoco>""")
        self.data = mujoco.MjData(self.model)
        self.masses, self.drag = np.array(masses), drag

    @property
    def state(self):
        q, v = self.data.qpos, self.data.qvel
        return np.r_[q[0], v[0], np.c_[q[1:].cumsum(), v[1:].cumsum()].ravel()]

    @state.setter
    def state(self, state):
        self.data.qpos = np.r_[state[0], np.diff(state[2::2], prepend=0)]
        self.data.qvel = np.r_[state[1], np.diff(state[3::2], prepend=0)]

    def run(self, seconds, acceleration=0.0, forces=None):
        model, data = self.model, self.data
        data.qfrc_applied[0] = CART_MASS * acceleration
        steps = round(seconds / model.opt.timestep)
        if forces is None and not self.drag:
            mujoco.mj_step(model, data, steps)
            return
        velocity = np.zeros(6)
        for _ in range(steps):
            mujoco.mj_forward(model, data)
            for i, mass in enumerate(self.masses):
                mujoco.mj_objectVelocity(model, data, mujoco.mjtObj.mjOBJ_BODY, i + 2, velocity, 0)
                fx, fy = (0, 0) if forces is None else forces[i]
                data.xfrc_applied[i + 2, :3] = [fx, 0, fy] - self.drag * mass * velocity[3:]
            mujoco.mj_step(model, data)
