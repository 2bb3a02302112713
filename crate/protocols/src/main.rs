//! `cargo xtask protocol` and `cargo xtask model`: the long evaluations, and the shipped models'
//! recipes. Tables go to standard output as Markdown.

mod cameras;
mod clips;
mod conditions;
mod crowd;
mod distributed;
mod disturbances;
mod drawn;
mod dtsc_tables;
mod events;
mod footage;
mod ixmas;
mod joining;
mod models;
mod neighbours;
mod repetitions;
mod silhouette;
mod stip;
mod stranger;
mod table;
mod tally;
mod targets;
mod teach;
mod teach_unfamiliar;
#[cfg(test)]
mod tests;
mod timing;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Parser, Subcommand};

#[derive(Parser)]
struct Arguments {
    /// The folder of the data sets
    #[arg(long, global = true, default_value = "../shared/data")]
    data: PathBuf,
    /// The model to test, or to learn on: a file, or `fitness`. It must not have been learnt from the data sets
    #[arg(long, global = true, default_value = models::DEFAULT)]
    model: PathBuf,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Rebuild the default and fitness models, from drawn video alone
    Model {
        /// Rebuild the IXMAS model instead, on the default one's codebook
        #[arg(long)]
        ixmas: bool,
    },
    /// Stream every clip: recall, false events, unfamiliar movement and delay
    Stranger {
        /// Also in other sizes, rates, framing and light, and in a busy room
        #[arg(long)]
        robustness: bool,
    },
    /// Two to four people side by side
    Crowd,
    /// Count repetitions in a fixed list of clips
    Repetitions,
    /// Join clips: gestures in a row, held squats, and one exercise after another
    Events,
    /// How soon a swipe or a repetition fires, on drawn and real video
    Timing,
    /// For each action and source, the drawn movements that its clips are most like
    Neighbours,
    /// Leave one subject out within each set
    Clips,
    /// The LRSC paper's comparison, with a bag of words and the other detectors
    Comparison,
    /// The LRSC paper's tables, from the full sets as they are distributed
    Paper {
        /// The folder under which KTH's 599 videos are
        #[arg(long, required_unless_present = "ucf_sports")]
        kth: Option<PathBuf>,
        /// The folder "ucf action", which holds Diving-Side and the others
        #[arg(long)]
        ucf_sports: Option<PathBuf>,
    },
    /// Compare Harris3D's points with those of Laptev's STIP
    Stip,
    /// Teach from two takes: accuracy, rejection and sharing
    Teach,
    /// Teach movements that no model has met, and stream others like them
    TeachUnfamiliar,
    /// Carry a model to a new camera, and fuse five
    Cameras,
    /// The DTSC paper's Tables 1 and 2
    DtscTables,
}

fn main() -> Result<()> {
    let Arguments {
        data,
        model,
        command,
    } = Arguments::parse();
    let base = || models::read(&model);
    let fitness = || models::read("fitness".as_ref());
    match command {
        Command::Model { ixmas: true } => models::write_ixmas(&data, base()?.codebook()),
        Command::Model { .. } => models::write_default(),
        Command::Stranger { robustness } => stranger::run(&data, &base()?, robustness),
        Command::Crowd => crowd::run(&data, &base()?),
        Command::Neighbours => neighbours::run(&data, &base()?),
        Command::Repetitions => repetitions::run(&data, &[base()?, fitness()?]),
        Command::Events => events::run(&data, &base()?),
        Command::Timing => timing::run(&data, &[base()?, fitness()?]),
        Command::Clips => clips::defaults(&data, base()?.codebook()),
        Command::Comparison => clips::comparison(&data),
        Command::Paper { kth, ucf_sports } => distributed::run(kth, ucf_sports),
        Command::Stip => stip::run(&data),
        Command::Teach => teach::run(&data, &base()?),
        Command::TeachUnfamiliar => teach_unfamiliar::run(&data, &base()?),
        Command::Cameras => cameras::run(&data, base()?.codebook()),
        Command::DtscTables => dtsc_tables::run(&data, base()?.codebook()),
    }
}
