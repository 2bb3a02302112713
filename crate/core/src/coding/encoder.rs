//! Codes each tick's descriptors and pools them within the tick.

use super::{Codebook, Lasso};
use crate::describe::Signature;
use crate::features::Observation;
use crate::network::{Network, NetworkState, dense_inputs};
use crate::settings::{Detector, Settings};

/// All that later stages know of one tick.
#[derive(Clone, Default)]
pub struct TickCode {
    /// From 0 for a still scene to 1 for clear movement.
    pub strength: f32,
    pub signature: Signature,
    /// Atoms, numbered across all dictionaries, with their pooled coefficients.
    pub entries: Vec<(u16, f32)>,
    /// The network's output, if the codebook has one.
    pub output: Vec<f32>,
}

/// The sparse codes of one clip, tick by tick.
#[derive(Clone)]
pub struct Codes {
    /// The clip's own, and perhaps some of stillness after it.
    pub(crate) ticks: Vec<TickCode>,
    /// How many are the clip's own.
    pub(crate) length: usize,
}

impl Codes {
    /// The ticks of the window that ends before tick `end`, which may lie past the clip.
    pub(crate) fn window(&self, settings: &Settings, end: usize) -> &[TickCode] {
        let start = end.saturating_sub(settings.ticks(settings.window));
        self.ticks
            .get(start..end.min(self.ticks.len()))
            .unwrap_or_default()
    }

    pub(crate) fn moves(&self) -> bool {
        self.ticks.iter().any(|tick| tick.strength > 0.0)
    }

    pub(crate) fn part(&self, ticks: std::ops::Range<usize>) -> Self {
        Self {
            length: ticks.len(),
            ticks: self.ticks[ticks].to_vec(),
        }
    }
}

pub struct Encoder {
    codebook: Codebook,
    values: Vec<f32>,
    point: Vec<f32>,
    scratch: Vec<f32>,
    lasso: Lasso,
    pooled: Vec<f32>,
    state: NetworkState,
}

impl Encoder {
    pub fn new(codebook: &Codebook) -> Self {
        let atoms = codebook.settings().atoms();
        let room = || Vec::with_capacity(atoms.max(512));
        Self {
            codebook: codebook.clone(),
            values: room(),
            point: room(),
            scratch: room(),
            lasso: Lasso::with_capacity(64),
            pooled: vec![0.0; atoms],
            state: codebook.network().map(Network::state).unwrap_or_default(),
        }
    }

    /// A code with room for any tick.
    pub fn empty_code(&self) -> TickCode {
        TickCode {
            entries: Vec::with_capacity(self.pooled.len()),
            ..TickCode::default()
        }
    }

    /// Ends the video.
    pub fn finish(&mut self) {
        self.state.clear();
    }

    pub fn encode(&mut self, observation: &Observation, code: &mut TickCode) {
        let settings = self.codebook.settings();
        code.strength = observation.strength;
        code.signature = observation.signature;
        code.entries.clear();
        // A detector of maxima finds few points in faint movement; spread points are always as many.
        let weight = if settings.features.detector == Detector::Motion {
            observation.strength
        } else {
            1.0
        };
        let mut first_atom = 0;
        for (channel, coder) in self.codebook.coders() {
            for descriptor in observation.descriptors[*channel as usize]
                .chunks_exact(coder.projection.matrix.rows())
            {
                coder
                    .projection
                    .apply(descriptor, &mut self.values, &mut self.point);
                let cluster = coder.centroids.nearest(&self.point, &mut self.scratch);
                coder.dictionaries[cluster].code(&self.point, &mut self.scratch, &mut self.lasso);
                for (atom, coefficient) in self.lasso.atoms.iter().zip(&self.lasso.coefficients) {
                    let atom = first_atom + cluster * coder.atoms + atom;
                    let value = weight * settings.pooling.term(*coefficient);
                    if self.pooled[atom] == 0.0 && value > 0.0 {
                        code.entries.push((atom as u16, 0.0));
                    }
                    self.pooled[atom] = settings.pooling.merge(self.pooled[atom], value);
                }
            }
            first_atom += coder.dictionaries.len() * coder.atoms;
        }
        for (atom, value) in &mut code.entries {
            *value = std::mem::take(&mut self.pooled[usize::from(*atom)]);
        }
        if let Some(network) = self.codebook.network() {
            let dense = dense_inputs(code.strength, &code.signature, &observation.geometry);
            network.step(&mut self.state, &code.entries, &dense, &mut code.output);
        }
    }
}
