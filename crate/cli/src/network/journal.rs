//! A node's latest finished actions, on disk, so that neither its death nor the broker's loses one.

use std::collections::VecDeque;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::messages::Finished;
use crate::progress::note;
use kinelet_trainer::atomic::{self, Readers};

/// Finished actions that a node keeps for the broker and the hub. Past this the oldest goes.
pub const CAPACITY: usize = 256;

pub struct Journal {
    path: PathBuf,
    contents: Contents,
    _lock: File,
}

#[derive(Default, Serialize, Deserialize)]
struct Contents {
    /// The last id that the broker has acknowledged.
    published: u64,
    /// The last id that the hub has dealt with.
    confirmed: u64,
    actions: VecDeque<Finished>,
}

impl Journal {
    /// In `folder`, or else in `kinelet` in the user's state folder.
    pub fn open(folder: Option<&Path>, name: &str) -> Result<Self> {
        let own = dirs::state_dir()
            .or_else(dirs::data_local_dir)
            .map(|all| all.join("kinelet"));
        let is_ours = folder.is_none();
        let folder = (folder.or(own.as_deref()))
            .context("this user has no folder for state. Name one with --state")?;
        let path = folder.join(format!("{name}.json"));
        let lock = atomic::private_folder(folder, is_ours)
            .and_then(|()| File::create(path.with_extension("lock")))
            .with_context(|| {
                format!(
                    "cannot write in {} (name another folder with --state)",
                    folder.display()
                )
            })?;
        lock.try_lock()
            .context("this node is already running here. Stop it, or give this one another name")?;
        let contents = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Contents::default()),
            bytes => bytes.and_then(|bytes| Ok(serde_json::from_slice(&bytes)?)),
        };
        let contents = contents.with_context(|| {
            format!("cannot read {} (remove it to start afresh)", path.display())
        })?;
        Ok(Self {
            path,
            contents,
            _lock: lock,
        })
    }

    /// Gives the action its id, and has it on disk before it returns.
    pub fn add(&mut self, mut action: Finished) {
        let Contents {
            actions, published, ..
        } = &mut self.contents;
        // Taken from the time, so that ids go on rising if the journal is removed.
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        action.id = (now.as_millis() as u64).max(actions.back().map_or(0, |last| last.id + 1));
        actions.push_back(action);
        if actions.len() > CAPACITY && actions.pop_front().is_some_and(|lost| lost.id > *published)
        {
            note(format!(
                "warning: over {CAPACITY} actions wait for the broker; dropping the oldest"
            ));
        }
        self.save();
    }

    pub fn after(&self, id: u64) -> impl Iterator<Item = &Finished> {
        (self.contents.actions.iter()).filter(move |action| action.id > id)
    }

    pub fn published(&self) -> u64 {
        self.contents.published
    }

    pub fn confirmed(&self) -> u64 {
        self.contents.confirmed
    }

    pub fn mark_published(&mut self, id: u64) {
        self.contents.published = id;
        self.save();
    }

    /// Tells whether that is news.
    pub fn mark_confirmed(&mut self, id: u64) -> bool {
        let is_ours = self.after(self.confirmed()).any(|action| action.id == id);
        if is_ours {
            self.contents.confirmed = id;
            self.save();
        }
        is_ours
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// A full disk is no reason to stop watching: the actions are still in memory.
    fn save(&self) {
        let bytes = serde_json::to_vec(&self.contents).expect("plain data serialises");
        if let Err(error) = atomic::replace(&self.path, &bytes, Readers::Owner) {
            note(format!(
                "warning: cannot write {} ({error}). Make room there",
                self.path.display()
            ));
        }
    }
}

#[test]
fn the_latest_actions_outlive_the_process() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let mut journal = Journal::open(Some(folder.path()), "a.b")?;
    assert!(Journal::open(Some(folder.path()), "a.b").is_err());
    for count in 0..=CAPACITY as u32 {
        journal.add(Finished {
            count,
            ..Finished::default()
        });
    }
    let third = journal.after(0).nth(2).unwrap().id;
    journal.mark_published(third);
    assert!(!journal.mark_confirmed(u64::MAX));
    drop(journal);

    let journal = Journal::open(Some(folder.path()), "a.b")?;
    assert!(
        journal
            .after(journal.confirmed())
            .map(|action| action.count)
            .eq(1..=CAPACITY as u32)
    );
    assert_eq!(journal.after(journal.published()).next().unwrap().count, 4);
    Ok(())
}
