//! The LRSC paper's tables, from KTH and UCF Sports in the folders that their archives unpack to.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use kinelet::settings::Settings;
use kinelet_trainer::data::Clip;
use kinelet_trainer::learning::Recipe;
use kinelet_trainer::progress::note;
use walkdir::WalkDir;

use crate::clips::{FOUR_WAYS, accuracy};
use crate::table;

/// UCF Sports has 13 folders for these 10 classes, because some are split by point of view.
const SPORTS: [&str; 10] = [
    "Diving",
    "Golf-Swing",
    "Kicking",
    "Lifting",
    "Riding-Horse",
    "Run",
    "SkateBoarding",
    "Swing-Bench",
    "Swing-Side",
    "Walk",
];

pub fn run(kth_folder: Option<PathBuf>, sports_folder: Option<PathBuf>) -> Result<()> {
    let kth = kth_folder.map(|folder| ("KTH", 599, kth(&folder)));
    let sports = sports_folder.map(|folder| ("UCF Sports", 150, ucf_sports(&folder)));
    table::header([""].into_iter().chain(FOUR_WAYS));
    for (name, published, clips) in kth.into_iter().chain(sports) {
        let clips = clips?;
        ensure!(
            !clips.is_empty(),
            "no video of {name} is in that folder; unpack the set's archives there"
        );
        note(format!(
            "Found {} of {name}'s {published} videos",
            clips.len()
        ));
        let cell = |preset| {
            accuracy(
                &clips,
                &Recipe {
                    augment: 0,
                    ..Recipe::new(Settings::preset(preset)?)
                },
            )
        };
        table::row(
            name,
            FOUR_WAYS
                .into_iter()
                .map(cell)
                .collect::<Result<Vec<_>>>()?,
        );
    }
    Ok(())
}

fn entries(walk: WalkDir) -> Result<Vec<PathBuf>> {
    walk.follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .map(|entry| Ok(entry?.into_path()))
        .collect()
}

fn name(path: &Path) -> &str {
    path.file_name()
        .and_then(|name| name.to_str())
        .unwrap_or_default()
}

fn is_video(path: &Path) -> bool {
    !name(path).starts_with('.') && [".avi", ".mp4"].iter().any(|end| name(path).ends_with(end))
}

/// Files such as `person01_boxing_d1_uncomp.avi`, at any depth.
fn kth(folder: &Path) -> Result<Vec<Clip>> {
    let clip = |path: PathBuf| match name(&path).split('_').collect::<Vec<_>>()[..] {
        [subject, label, _, ..] if subject.starts_with("person") && is_video(&path) => Some(Clip {
            label: label.into(),
            subject: Some(subject.into()),
            ..Clip::whole(&path)
        }),
        _ => None,
    };
    Ok(entries(WalkDir::new(folder))?
        .into_iter()
        .filter_map(clip)
        .collect())
}

/// Folders such as `Diving-Side/001`, which hold a video or else only its frames.
fn ucf_sports(folder: &Path) -> Result<Vec<Clip>> {
    let mut clips = Vec::new();
    for take in entries(WalkDir::new(folder).min_depth(2).max_depth(2))? {
        let class = take.parent().map_or("", name);
        if let Some(&label) = SPORTS
            .iter()
            .find(|&&label| class.starts_with(label) && take.is_dir())
        {
            let video = entries(WalkDir::new(&take).max_depth(1))?
                .into_iter()
                .find(|path| is_video(path));
            clips.push(Clip {
                label: label.into(),
                ..Clip::whole(video.unwrap_or(take))
            });
        }
    }
    Ok(clips)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_sets_are_read_as_they_unpack() -> Result<()> {
        let root = tempfile::tempdir()?;
        for file in [
            "00sequences.txt",
            "boxing/person01_boxing_d1_uncomp.avi",
            "person25_handwaving_d4_uncomp.avi",
            "Golf-Swing-Back/001/3283-8_700741.avi",
            "Golf-Swing-Back/001/gt/3283-8_700741.tif.txt",
            "Swing-SideAngle/002/669-60070.jpg",
        ] {
            let path = root.path().join(file);
            std::fs::create_dir_all(path.parent().unwrap())?;
            std::fs::write(path, "")?;
        }
        let people = kth(root.path())?
            .into_iter()
            .map(|clip| format!("{} {}", clip.subject.unwrap(), clip.label));
        assert_eq!(
            Vec::from_iter(people),
            ["person01 boxing", "person25 handwaving"]
        );
        let sports = ucf_sports(root.path())?
            .into_iter()
            .map(|clip| format!("{} {}", clip.label, name(&clip.path)));
        assert_eq!(
            Vec::from_iter(sports),
            ["Golf-Swing 3283-8_700741.avi", "Swing-Side 002"]
        );
        Ok(())
    }
}
