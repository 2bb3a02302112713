//! How strong a mover's claim to be followed is. Times are in ticks.

use super::mover::Mover;

/// A mover has half its standing after this much clear movement.
const MATURE: f32 = 3.0;
/// A fixture's standing is divided by one more than this.
const FIXTURE: f32 = 9.0;
/// To take someone's place, a mover must have this many times their standing,
const LOYALTY: f32 = 1.5;
/// or this many during an action.
const ACTING_LOYALTY: f32 = 4.0;
/// The stillness that halves someone's hold against a known bystander, and against new movement,
/// which may well be their own other hand.
const PATIENCE: f32 = 60.0;
const NEWCOMER_PATIENCE: f32 = 2.0;
/// What is left of a walker's claim against someone who stays.
const PASSING: f32 = 0.2;
/// What is left of a walker's hold against something near, which may be their own shadow,
const NEAR_YIELD: f32 = 0.35;
/// and against something that is more than `APART` of their height away.
const FAR_YIELD: f32 = 0.08;
const APART: f32 = 0.4;
/// Someone at the side who is under this share of a walker's height is in the background.
const BACKGROUND: f32 = 0.7;

/// How much it seems to be the one who matters.
pub fn standing(mover: &Mover) -> f32 {
    let habit = FIXTURE * mover.habit() * mover.habit().sqrt() * f32::from(!mover.is_acting);
    mover.prominence() * mover.moved / (mover.moved + MATURE) / (1.0 + habit)
}

/// Orders those who wait for a place.
pub fn rank(mover: &Mover) -> f32 {
    standing(mover) * if mover.is_passing() { PASSING } else { 1.0 }
}

/// The standing that `claimant` needs to have this mover's place.
pub fn hold(mover: &Mover, claimant: &Mover) -> f32 {
    let is_other = claimant.is_bystander() || claimant.is_passing() || claimant.is_fixture();
    let patience = if is_other {
        PATIENCE
    } else {
        NEWCOMER_PATIENCE
    };
    let loyalty = if mover.is_acting {
        ACTING_LOYALTY
    } else {
        LOYALTY
    };
    let stillness = if mover.is_acting {
        0.0
    } else {
        mover.idle / patience
    };
    let (height, gap) = (
        mover.bounds.size()[1],
        mover.bounds.gaps(&claimant.bounds)[0],
    );
    let is_small = height <= BACKGROUND * claimant.bounds.size()[1];
    let is_background = !mover.is_acting && mover.is_at_side() && (is_small || mover.is_fixture());
    let passing = match (
        mover.is_passing() && !mover.is_acting,
        claimant.is_passing(),
    ) {
        (true, false) if gap > APART * height => FAR_YIELD,
        (true, false) => NEAR_YIELD,
        (false, true) if !is_background => 1.0 / PASSING,
        _ => 1.0,
    };
    standing(mover) * loyalty * passing / (1.0 + stillness * stillness)
}
