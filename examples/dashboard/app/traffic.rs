//! Made-up traffic: a daily swell with noise, incidents, lone spikes and outages of the sensors.

use std::f32::consts::TAU;

use fastrand::Rng;

use super::request::{FIRST_ERROR, FIRST_FAILURE, REGIONS, ROUTES, Request, STATUSES};

/// Moments in a second.
pub const RATE: usize = 20;

/// What happened in one twentieth of a second.
pub struct Moment {
    /// One for each chart, unless its sensor was down.
    pub samples: [Option<f32>; 3],
    pub request: Request,
}

/// An endless run of moments, the same each time.
pub struct Traffic {
    random: Rng,
    index: u32,
    /// Slow random walks around zero, one for each chart.
    drifts: [f32; 3],
    /// How bad the present incident is. It dies away.
    trouble: f32,
    /// How many more samples each sensor will miss.
    outages: [u32; 3],
}

impl Default for Traffic {
    fn default() -> Self {
        Self { random: Rng::with_seed(7), index: 0, drifts: [0.0; 3], trouble: 0.0, outages: [0; 3] }
    }
}

impl Traffic {
    fn one_in(&mut self, odds: u32) -> bool {
        self.random.u32(..odds) == 0
    }

    fn noise(&mut self) -> f32 {
        self.random.f32() - self.random.f32()
    }

    fn read_sensor(&mut self, sensor: usize, level: f32) -> Option<f32> {
        self.drifts[sensor] = 0.9998 * self.drifts[sensor] + 0.003 * self.noise();
        if self.one_in(400_000) {
            self.outages[sensor] = self.random.u32(5_000..22_000);
        } else if self.one_in(150_000) {
            self.outages[sensor] += 1;
        }
        if self.outages[sensor] > 0 {
            self.outages[sensor] -= 1;
            return None;
        }
        let ripple = 0.05 * (self.index as f32 / (23.0 + 14.0 * sensor as f32)).sin();
        let spike = if self.one_in(110_000) { 0.4 + 0.4 * self.random.f32() } else { 0.0 };
        Some(level * (1.0 + self.drifts[sensor] + ripple + 0.07 * self.noise() + spike))
    }

    fn request(&mut self, milliseconds: f32) -> Request {
        let status = match self.random.f32() {
            luck if luck < 0.03 + 0.2 * self.trouble => self.random.u8(FIRST_FAILURE..STATUSES.len() as u8),
            luck if luck > 0.9 => self.random.u8(FIRST_ERROR..FIRST_FAILURE),
            luck => u8::from(luck > 0.75),
        };
        Request {
            id: self.index,
            route: self.random.u8(..ROUTES.len() as u8),
            region: self.random.u8(..REGIONS.len() as u8),
            status,
            microseconds: (1000.0 * milliseconds * (1.5 * self.noise()).exp()) as u32,
            bytes: (9000.0 * (3.5 * self.noise()).exp()) as u32,
        }
    }
}

impl Iterator for Traffic {
    type Item = Moment;

    fn next(&mut self) -> Option<Moment> {
        let turn = TAU * self.index as f32 / (86_400 * RATE) as f32;
        let load = 0.55 - 0.3 * (1.3 * turn - 0.6).cos() + 0.07 * (7.0 * turn).sin();
        self.trouble = if self.one_in(220_000) { 1.0 } else { (0.9999 * self.trouble - 1e-6).max(0.0) };
        let latency = 48.0 + 30.0 * load + 60.0 * self.trouble;
        let levels = [1100.0 * load * (1.0 - 0.3 * self.trouble), latency, 12.0 + 42.0 * load];
        let samples = [0, 1, 2].map(|sensor| self.read_sensor(sensor, levels[sensor]));
        let request = self.request(latency);
        self.index = self.index.checked_add(1)?;
        Some(Moment { samples, request })
    }
}
