//! Arguments that several commands take.

use std::path::PathBuf;

use crate::data::Clip;
use crate::destination::Destination;
use crate::learning::{Cache, Dictionary, Recipe};
use crate::{model_file, settings};
use anyhow::{Context, Result, ensure};
use clap::Args;
use clap::builder::{PossibleValuesParser, RangedU64ValueParser};
use kinelet::settings::Settings;
use kinelet::{Model, Options, Region};

const MAX_AUGMENT: u64 = 100;

#[derive(Args)]
pub struct ModelChoice {
    /// A .kinelet file, a link from the page, or an embedded model: `default` or `fitness`
    #[arg(short, long, default_value = model_file::DEFAULT)]
    model: PathBuf,
}

impl ModelChoice {
    pub fn load(&self) -> Result<Model> {
        model_file::load(&self.model)
    }
}

#[derive(Args)]
pub struct Pipeline {
    /// A named configuration: ours, the paper's (lrsc) or a baseline
    #[arg(long, default_value = "default", ignore_case = true, value_parser = PossibleValuesParser::new(Settings::PRESETS))]
    preset: String,
    /// Fields that override the preset's, shaped as `inspect --json` shows them
    #[arg(long, value_name = "FILE.json")]
    settings: Option<PathBuf>,
}

impl Pipeline {
    pub fn settings(&self) -> Result<Settings> {
        settings::load(&self.preset.to_lowercase(), self.settings.as_deref())
    }
}

#[derive(Args)]
pub struct Learning {
    #[command(flatten)]
    pipeline: Pipeline,
    /// Reuse this model's dictionary and settings, and learn only the classifier
    #[arg(long, value_name = "MODEL", conflicts_with_all = ["preset", "settings"])]
    dictionary: Option<PathBuf>,
    /// Actions that are the same in a mirror, so that either hand is learnt
    #[arg(long, value_name = "LABEL,...|all")]
    mirror: Vec<String>,
    /// The same seed gives the same model
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    extraction: Extraction,
}

#[derive(Args)]
pub struct Extraction {
    /// Varied copies of each clip (in framing and speed) to learn from as well
    #[arg(long, value_name = "N", default_value_t = Recipe::DEFAULT_AUGMENT,
        value_parser = RangedU64ValueParser::<usize>::new().range(..=MAX_AUGMENT))]
    pub augment: usize,
    /// Where features are kept between runs [default: kinelet/features in the user's cache folder]
    #[arg(long, value_name = "FOLDER", env = "KINELET_CACHE")]
    cache: Option<PathBuf>,
}

impl Extraction {
    pub fn cache(&self) -> Result<Cache> {
        Cache::open(self.cache.as_deref())
    }
}

impl Learning {
    /// The recipe, and the model whose dictionary it reuses.
    pub fn recipe(&self, clips: &[Clip]) -> Result<(Recipe, Option<Model>)> {
        let donor = self
            .dictionary
            .as_deref()
            .map(model_file::load)
            .transpose()?;
        let dictionary = match &donor {
            Some(model) => Dictionary::Reuse(model.codebook().clone()),
            None => Dictionary::Learn(Box::new(self.pipeline.settings()?)),
        };
        let recipe = Recipe {
            dictionary,
            augment: self.extraction.augment,
            mirror: split_names(
                &self.mirror,
                &Vec::from_iter(clips.iter().map(|clip| &clip.label)),
            ),
            seed: self.seed,
        };
        Ok((recipe, donor))
    }

    pub fn cache(&self) -> Result<Cache> {
        self.extraction.cache()
    }
}

#[derive(Args)]
pub struct Printing {
    /// Print one JSON object an event
    #[arg(long)]
    pub json: bool,
    /// Also print each repetition as it is completed
    #[arg(long)]
    pub repetitions: bool,
}

#[derive(Args)]
pub struct Firing {
    /// From 0 to 1: higher fires sooner and more often
    #[arg(long, default_value_t = Options::default().sensitivity)]
    sensitivity: f32,
    /// Only these actions fire
    #[arg(long, value_name = "LABEL,...")]
    allow: Option<Vec<String>>,
}

#[derive(Args)]
pub struct Live {
    #[command(flatten)]
    firing: Firing,
    /// Look only here: fractions of the upright picture, from its top left
    #[arg(long, value_name = "X,Y,WIDTH,HEIGHT", value_parser = parse_region)]
    region: Option<Region>,
}

impl Live {
    pub fn options(&self, model: &Model) -> Options {
        Options {
            region: self.region,
            ..self.firing.options(model)
        }
    }
}

impl Firing {
    pub fn options(&self, model: &Model) -> Options {
        let allow = (self.allow.as_ref()).map(|lists| split_names(lists, model.actions()));
        Options {
            sensitivity: self.sensitivity,
            allow,
            ..Options::default()
        }
    }
}

/// Splits lists at their commas, but not at those within one of the `known` names.
pub fn split_names(lists: &[String], known: &[impl AsRef<str>]) -> Vec<String> {
    let spelt = |text: &str| {
        let is_same = |name: &&str| name.to_lowercase() == text.trim().to_lowercase();
        let mut names = known.iter().map(AsRef::as_ref);
        names
            .clone()
            .find(|name| *name == text.trim())
            .or_else(|| names.find(is_same))
    };
    let mut names = Vec::new();
    for list in lists {
        let mut parts = &Vec::from_iter(list.split(','))[..];
        while let [first, ..] = parts {
            let longest = (1..=parts.len())
                .rev()
                .find_map(|count| Some((count, spelt(&parts[..count].join(","))?)));
            let (count, name) = longest.unwrap_or((1, first.trim()));
            names.push(name.into());
            parts = &parts[count..];
        }
    }
    names
}

#[derive(Args)]
pub struct Output {
    /// Where to write the model
    #[arg(short, long, value_name = "MODEL.kinelet")]
    pub output: PathBuf,
    /// Replace the model at -o even if actions or views of it are then lost
    #[arg(long)]
    replace: bool,
}

impl Output {
    /// For a model that will have these actions and views.
    pub fn destination(&self, actions: &[&str], views: &[&str]) -> Result<Destination> {
        let destination = Destination::new(&self.output, &["kinelet"])?;
        let is_guarded = self.output.is_file() && !self.replace;
        if let Some(old) = is_guarded
            .then(|| model_file::load(&self.output).ok())
            .flatten()
        {
            let lost_views = old
                .views()
                .filter(|view| old.views().count() > 1 && !views.contains(view));
            let lost = old
                .actions()
                .iter()
                .map(String::as_str)
                .filter(|action| !actions.contains(action));
            let (lost, name) = (
                Vec::from_iter(lost.chain(lost_views)).join(", "),
                self.output.display(),
            );
            ensure!(
                lost.is_empty(),
                "{name} knows {lost}, which would be lost. To build on it, give -m {name}, and to `teach` also --add. Otherwise choose another name, or add --replace"
            );
        }
        Ok(destination)
    }
}

fn parse_region(text: &str) -> Result<Region> {
    const FORM: &str = "give four fractions from 0 to 1, such as 0.5,0,0.5,1 for the right half";
    let numbers: Result<Vec<f32>, _> = text
        .split(',')
        .map(|number| number.trim().parse())
        .collect();
    let numbers = numbers.context(FORM)?;
    ensure!(numbers.len() == 4, FORM);
    Ok(Region {
        x: numbers[0],
        y: numbers[1],
        width: numbers[2],
        height: numbers[3],
    })
}

#[derive(Args)]
pub struct ViewChoice {
    /// Which of the model's views the video shows, if not its default one
    #[arg(long, value_name = "NAME")]
    view: Option<String>,
}

impl ViewChoice {
    pub fn apply(&self, model: Model) -> Result<Model> {
        match &self.view {
            Some(name) => Ok(model.with_view(name)?),
            None => Ok(model),
        }
    }
}
