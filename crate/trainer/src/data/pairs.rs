//! Rows that show one event from two cameras.

use std::collections::{BTreeSet, HashMap};

use anyhow::{Result, anyhow, ensure};

use super::{Clip, refuse_faults};

const PAIRING: &str =
    "Rows of one event share a value in the column pair, or else label, subject and take";

/// The rows of two views, in the list's order. Other views are left out.
pub struct Pairs {
    /// The first are paired with `targets`, in order. Any after those have no partner.
    pub sources: Vec<Clip>,
    pub targets: Vec<Clip>,
}

impl Pairs {
    /// Every row of the two views must have one partner, except, with `lone_sources`, those of
    /// `from`. Where one row of a pair has a label, both get it.
    pub fn find(clips: &[Clip], from: &str, to: &str, lone_sources: bool) -> Result<Self> {
        let (rest, mut targets) = (in_view(clips, from)?, in_view(clips, to)?);
        let mut places: HashMap<_, Vec<usize>> = HashMap::new();
        for (place, source) in rest.iter().enumerate() {
            places.entry(event(source)).or_default().push(place);
        }
        let (mut sources, mut taken, mut faults) = (Vec::new(), BTreeSet::new(), Vec::new());
        for target in &mut targets {
            match places.get(&event(target)).map(Vec::as_slice) {
                None => faults.push(anyhow!(
                    "{target} has no partner in the view {from}. {PAIRING}"
                )),
                Some(&[place]) if taken.insert(place) => {
                    let mut source = rest[place].clone();
                    if source.label.is_empty() {
                        source.label.clone_from(&target.label);
                    } else if !target.label.is_empty() && source.label != target.label {
                        faults.push(anyhow!(
                            "{source} and {target} are a pair, but their labels differ. Mend one"
                        ));
                    }
                    target.label.clone_from(&source.label);
                    sources.push(source);
                }
                Some(rivals) => {
                    taken.extend(rivals);
                    faults.push(anyhow!(
                        "{target} is one of several rows for one event and view. {PAIRING}"
                    ));
                }
            }
        }
        for (_, lone) in rest
            .into_iter()
            .enumerate()
            .filter(|(place, _)| !taken.contains(place))
        {
            if !lone_sources {
                faults.push(anyhow!("{lone} has no partner in the view {to}. {PAIRING}"));
            }
            sources.push(lone);
        }
        refuse_faults(&faults)?;
        Ok(Self { sources, targets })
    }
}

fn in_view(clips: &[Clip], view: &str) -> Result<Vec<Clip>> {
    let views: BTreeSet<_> = clips
        .iter()
        .filter_map(|clip| clip.view.as_deref())
        .collect();
    ensure!(
        !views.is_empty(),
        "no clip names its view. Give a list with the columns path, view and pair, or two recordings"
    );
    let is_in = |clip: &&Clip| {
        (clip.view.as_ref()).is_some_and(|own| own.to_lowercase() == view.to_lowercase())
    };
    let found: Vec<_> = clips.iter().filter(is_in).cloned().collect();
    ensure!(
        !found.is_empty(),
        "no clip has the view \"{view}\". The views are {}",
        Vec::from_iter(views).join(", ")
    );
    Ok(found)
}

fn event(clip: &Clip) -> [Option<String>; 4] {
    match &clip.pair {
        Some(pair) => [Some(pair.clone()), None, None, None],
        None => [
            None,
            Some(clip.label.clone()),
            clip.subject.clone(),
            clip.take.clone(),
        ],
    }
}
