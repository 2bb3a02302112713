//! The actions in long recordings, and how well they match a list's spans.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::{Result, ensure};
use kinelet::{Event, Model, NONE, Options, Recognizer};
use kinelet_table::Segment;
use serde_json::{Value, json};

use crate::data::{self, Clip};
use crate::video::{self, Video};

/// The least shares of their union in which a segment and a span must overlap, as is usual in
/// action segmentation (Lea and others, CVPR 2017).
const OVERLAPS: [f64; 3] = [0.1, 0.25, 0.5];
/// A span may end this many seconds after its video's last frame.
const END_SLACK: f64 = 1.0;

/// Every action in a video, in the order in which they end.
pub fn find_segments(model: &Model, options: &Options, video: Video) -> Result<Vec<Segment>> {
    Ok(scan(model, options, video)?.0)
}

/// Also gives the time of the last frame.
fn scan(model: &Model, options: &Options, video: Video) -> Result<(Vec<Segment>, f64)> {
    let (mut recognizer, mut length) = (Recognizer::new(model, options)?, 0.0);
    video.for_each(|grey| {
        length = grey.seconds;
        Ok(recognizer.push(&grey.frame()?, grey.seconds)?)
    })?;
    recognizer.flush();
    let segments = recognizer
        .person_events()
        .filter_map(|whole| match whole.event {
            Event::ActionEnd {
                label,
                start,
                end,
                count,
                score,
                ..
            } => Some(Segment {
                label,
                start,
                end,
                count,
                score,
                person: whole.person,
            }),
            _ => None,
        });
    Ok((segments.collect(), length))
}

/// For one action, or for all.
#[derive(Default)]
struct Matches {
    spans: usize,
    found: usize,
    /// The intersection over the union, of each span that has a segment.
    overlaps: Vec<f64>,
}

/// The result of [`score_segments`]. It prints as text, and converts to JSON.
#[derive(Default)]
pub struct SegmentScore {
    videos: usize,
    all: Matches,
    by_action: BTreeMap<String, Matches>,
    /// How many spans were passed over, for each label that the model lacks.
    unknown_labels: BTreeMap<String, usize>,
}

/// Finds the segments in each whole video that the clips are spans of. Time outside every span is `none`.
pub fn score_segments(model: &Model, clips: &[Clip], options: &Options) -> Result<SegmentScore> {
    // Bad options are refused before any video is read.
    Recognizer::new(model, options)?;
    let mut clips = clips.to_vec();
    data::spell_labels(&mut clips, model.actions());
    let is_known = |label: &String| label == NONE || model.actions().contains(label);
    ensure!(
        clips.iter().any(|clip| is_known(&clip.label)),
        "no span has a label that the model knows. Label them {} or {NONE}",
        model.actions().join(", ")
    );
    let mut by_video: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for clip in clips {
        by_video
            .entry(clip.path.canonicalize()?)
            .or_default()
            .push(clip);
    }
    let videos = Vec::from_iter(by_video.values().map(|spans| Clip::whole(&spans[0].path)));
    video::check(&videos)?;
    let title = format!("Finding the actions in {} videos", videos.len());
    let scanned = video::map(&title, &videos, |_, video| scan(model, options, video))?;

    let mut score = SegmentScore {
        videos: videos.len(),
        ..SegmentScore::default()
    };
    for (spans, (mut segments, length)) in by_video.into_values().zip(scanned) {
        let mut expected = Vec::new();
        for span in &spans {
            let times = (span.start.unwrap_or(0.0), span.end.unwrap_or(length));
            ensure!(
                times.0 <= length && times.1 <= length + END_SLACK,
                "{span} runs past the video's end, at {length:.1} s. Give its times in seconds"
            );
            if !is_known(&span.label) {
                *score.unknown_labels.entry(span.label.clone()).or_default() += 1;
                segments
                    .retain(|found| !(times.0..times.1).contains(&found.start.midpoint(found.end)));
            } else if span.label != NONE
                && options
                    .allow
                    .as_ref()
                    .is_none_or(|allow| allow.contains(&span.label))
            {
                expected.push((span.label.as_str(), times));
            }
        }
        score.add(&expected, &segments);
    }
    Ok(score)
}

impl SegmentScore {
    /// Pairs spans with segments of their label, one to one, the best overlap first.
    fn add(&mut self, spans: &[(&str, (f64, f64))], segments: &[Segment]) {
        let mut pairs = Vec::new();
        for (span, &(label, (start, end))) in spans.iter().enumerate() {
            self.count(label, |matches| matches.spans += 1);
            for (segment, found) in segments.iter().enumerate() {
                let shared = end.min(found.end) - start.max(found.start);
                if shared > 0.0 && found.label == label {
                    pairs.push((
                        shared / (end.max(found.end) - start.min(found.start)),
                        span,
                        segment,
                    ));
                }
            }
        }
        for found in segments {
            self.count(&found.label, |matches| matches.found += 1);
        }
        pairs.sort_by(|one, other| other.0.total_cmp(&one.0));
        let (mut has_segment, mut has_span) =
            (vec![false; spans.len()], vec![false; segments.len()]);
        for (overlap, span, segment) in pairs {
            if !has_segment[span] && !has_span[segment] {
                (has_segment[span], has_span[segment]) = (true, true);
                self.count(spans[span].0, |matches| matches.overlaps.push(overlap));
            }
        }
    }

    fn count(&mut self, label: &str, add: impl Fn(&mut Matches)) {
        add(&mut self.all);
        add(self.by_action.entry(label.into()).or_default());
    }

    pub fn to_json(&self) -> Value {
        let by_action = self
            .by_action
            .iter()
            .map(|(label, matches)| (label, matches.to_json()));
        json!({
            "videos": self.videos,
            "all": self.all.to_json(),
            "by_action": Value::from_iter(by_action),
            "unknown_labels": self.unknown_labels,
        })
    }
}

impl Matches {
    /// Precision, recall and F1. A share of nothing is not a number.
    fn at(&self, least: f64) -> [f64; 3] {
        let matched = self
            .overlaps
            .iter()
            .filter(|&&overlap| overlap >= least)
            .count() as f64;
        let (found, spans) = (self.found as f64, self.spans as f64);
        [
            matched / found,
            matched / spans,
            2.0 * matched / (found + spans),
        ]
    }

    fn to_json(&self) -> Value {
        let scores = OVERLAPS.map(|overlap| {
            let [precision, recall, f1] = self.at(overlap);
            json!({ "overlap": overlap, "precision": precision, "recall": recall, "f1": f1 })
        });
        json!({ "spans": self.spans, "found": self.found, "scores": scores })
    }
}

impl fmt::Display for SegmentScore {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let percent = |share: f64| match share.is_nan() {
            true => "–".into(),
            false => format!("{:.1}%", 100.0 * share),
        };
        writeln!(
            f,
            "Segments in {} videos. Precision and recall are at an overlap of {}.",
            self.videos, OVERLAPS[0]
        )?;
        for (label, spans) in &self.unknown_labels {
            writeln!(
                f,
                "Not scored, because the model lacks the label: {label} ({spans})."
            )?;
        }
        let names = self.by_action.keys().map(|label| label.chars().count());
        let width = names.fold("action".len(), usize::max);
        write!(f, "\n{:width$}  spans  found  precision  recall", "action")?;
        OVERLAPS
            .iter()
            .try_for_each(|overlap| write!(f, "{:>9}", format!("F1@{overlap}")))?;
        let rows = self
            .by_action
            .iter()
            .map(|(label, matches)| (label.as_str(), matches));
        for (label, matches) in rows.chain([("(all)", &self.all)]) {
            let [precision, recall, _] = matches.at(OVERLAPS[0]).map(percent);
            write!(
                f,
                "\n{label:width$}{:>7}{:>7}{precision:>11}{recall:>8}",
                matches.spans, matches.found
            )?;
            OVERLAPS
                .iter()
                .try_for_each(|&overlap| write!(f, "{:>9}", percent(matches.at(overlap)[2])))?;
        }
        writeln!(f)
    }
}
