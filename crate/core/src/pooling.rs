//! Turns the codes of a window of ticks into one vector.

use crate::coding::{Codebook, Codes, TickCode};
use crate::matrix::{add_scaled, dot, scale};
use crate::settings::{Pooling, Settings};

/// A movement of this many seconds counts half.
const BRIEF: f32 = 0.2;
/// What a network's present output and its mean count for, beside pooled codes of unit length.
pub const OUTPUT_GAIN: f32 = 0.03;
const MEAN_GAIN: f32 = 0.05;

/// Fills `vector` with the pooled codes, the network's output at the tick `now`, and its mean.
/// Returns how much movement the ticks hold, in ticks at full strength.
///
/// Each channel gets an equal share of unit length. A brief movement gives a shorter vector, which
/// draws the SVM's margins towards their biases, that is, towards no action.
pub fn pool<'a>(
    settings: &Settings,
    ticks: impl Iterator<Item = &'a TickCode>,
    now: Option<&TickCode>,
    vector: &mut [f32],
) -> f32 {
    vector.fill(0.0);
    let (vector, output) = vector.split_at_mut(settings.atoms());
    let (output, mean) = output.split_at_mut(output.len() / 2);
    add_scaled(output, OUTPUT_GAIN, now.map_or(&[], |tick| &tick.output));
    let mut movement = 0.0;
    for tick in ticks {
        movement += tick.strength;
        add_scaled(mean, tick.strength, &tick.output);
        for &(atom, value) in &tick.entries {
            let pooled = &mut vector[usize::from(atom)];
            *pooled = settings.pooling.merge(*pooled, value);
        }
    }
    if settings.pooling != Pooling::Max {
        vector.iter_mut().for_each(|value| *value = value.sqrt());
    }
    let evidence = movement / (movement + BRIEF * settings.features.rate);
    scale(
        mean,
        MEAN_GAIN / (movement + BRIEF * settings.features.rate),
    );
    let share = evidence / settings.channels().count() as f32;
    let mut rest = vector;
    for (_, coding) in settings.channels() {
        let block = rest
            .split_off_mut(..coding.all_atoms())
            .expect("one value for each atom");
        scale(block, (share / (dot(block, block) + 1e-12)).sqrt());
    }
    movement
}

/// The vector of the window that ends before tick `end`, which may lie past the clip.
pub fn pool_window(codebook: &Codebook, codes: &Codes, end: usize) -> Vec<f32> {
    let settings = codebook.settings();
    let mut vector = vec![0.0; codebook.width()];
    pool(
        settings,
        codes.window(settings, end).iter(),
        codes.ticks.get(end.wrapping_sub(1)),
        &mut vector,
    );
    vector
}

/// One vector for a whole clip: the mean of its windows, by their movement. `None` if nothing moves.
pub fn pool_clip(codebook: &Codebook, codes: &Codes) -> Option<Vec<f32>> {
    let settings = codebook.settings();
    let mut vector = vec![0.0; codebook.width()];
    let mut mean = vector.clone();
    let (window, mut total) = (settings.ticks(settings.window), 0.0);
    let ends = window.min(codes.length)..=codes.length;
    for end in ends.rev() {
        let movement = pool(
            settings,
            codes.window(settings, end).iter(),
            codes.ticks.get(end.wrapping_sub(1)),
            &mut vector,
        );
        add_scaled(&mut mean, movement * movement, &vector);
        total += movement * movement;
    }
    scale(&mut mean, 1.0 / total);
    (total > 0.0).then_some(mean)
}
