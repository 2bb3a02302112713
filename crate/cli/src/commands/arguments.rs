//! Arguments that several commands take.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use clap::builder::{PossibleValuesParser, RangedU64ValueParser};
use kinelet::settings::Settings;
use kinelet::{Model, Options, Region};
use kinelet_cli::learning::{Cache, Dictionary, Recipe};
use kinelet_cli::{model_file, settings};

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
    #[arg(long, value_name = "LABEL,...|all", value_delimiter = ',')]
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
    pub fn recipe(&self) -> Result<(Recipe, Option<Model>)> {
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
            mirror: self.mirror.clone(),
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
    #[arg(long, value_name = "LABEL,...", value_delimiter = ',')]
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
    pub fn options(&self) -> Options {
        Options {
            region: self.region,
            ..self.firing.options()
        }
    }
}

impl Firing {
    pub fn options(&self) -> Options {
        let allow = self
            .allow
            .as_ref()
            .map(|labels| labels.iter().map(|label| label.trim().into()).collect());
        Options {
            sensitivity: self.sensitivity,
            allow,
            ..Options::default()
        }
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
