//! Drawn video of people acting, as training data and as test fixtures.
//!
//! The movement is meant to be lifelike and the looks only varied. A score on these clips says
//! nothing about accuracy on real people.
//!
//! ```
//! let scene = kinelet_puppet::Scene::random("wave", 7).unwrap();
//! let mut grey = Vec::new();
//! scene.render(0, &mut grey);
//! assert_eq!(grey.len(), scene.width() * scene.height());
//! ```

mod actor;
mod backdrop;
mod camera;
mod effects;
mod figure;
mod framing;
mod motion;
mod pose;
mod random;
mod raster;
mod scene;
mod script;
mod skeleton;
mod staging;
mod timing;
mod truth;
mod wardrobe;

pub use framing::Framing;
pub use motion::{ACTIONS, EVERYDAY};
pub use scene::Scene;
pub use script::Script;
pub use truth::{Act, Joints};

/// Raised whenever a seed would give another scene, which outdates cached features.
pub const REVISION: u32 = 1;
