//! Which clips are too alike for one to test what was learnt from another.

use std::collections::HashMap;

use blake3::Hash;

use crate::data::Clip;

#[derive(PartialEq, Eq, Hash)]
enum Tie<'a> {
    Content(Hash),
    Subject(&'a str),
    Pair(&'a str),
    Take { label: &'a str, take: &'a str },
}

/// Numbers the clips from 0, the same for those joined by a person, a file's content, a take or a pair.
pub fn number(clips: &[Clip], contents: &[Hash]) -> Vec<usize> {
    let mut parents: Vec<_> = (0..clips.len()).collect();
    let mut first_with = HashMap::new();
    for (index, (clip, &content)) in clips.iter().zip(contents).enumerate() {
        let take = clip.take.as_deref().map(|take| Tie::Take {
            label: &clip.label,
            take,
        });
        let origin = clip.subject.as_deref().map(Tie::Subject).or(take);
        let pair = clip.pair.as_deref().map(Tie::Pair);
        for tie in origin
            .into_iter()
            .chain(pair)
            .chain([Tie::Content(content)])
        {
            let other = root(&mut parents, *first_with.entry(tie).or_insert(index));
            let own = root(&mut parents, index);
            parents[own.max(other)] = own.min(other);
        }
    }
    let mut numbers = HashMap::new();
    (0..clips.len())
        .map(|index| {
            let next = numbers.len();
            *numbers.entry(root(&mut parents, index)).or_insert(next)
        })
        .collect()
}

fn root(parents: &mut [usize], mut index: usize) -> usize {
    while parents[index] != index {
        parents[index] = parents[parents[index]];
        index = parents[index];
    }
    index
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Rows are content, label, subject and take.
    fn groups(rows: &[[&str; 4]]) -> Vec<usize> {
        let given = |text: &str| (!text.is_empty()).then(|| text.to_owned());
        let clip = |&[_, label, subject, take]: &[&str; 4]| Clip {
            label: label.into(),
            subject: given(subject),
            take: given(take),
            ..Clip::default()
        };
        let contents: Vec<_> = rows
            .iter()
            .map(|row| blake3::hash(row[0].as_bytes()))
            .collect();
        number(&rows.iter().map(clip).collect::<Vec<_>>(), &contents)
    }

    #[test]
    fn a_person_stays_together_and_take_numbers_do_not_join_people() {
        let rows = [
            ["a", "wave", "p", "1"],
            ["b", "wave", "q", "1"],
            ["c", "punch", "p", "2"],
        ];
        assert_eq!(groups(&rows), [0, 1, 0]);
    }

    #[test]
    fn without_subjects_takes_and_files_stay_together() {
        let rows = [
            ["a", "wave", "", "1"],
            ["b", "wave", "", "1"],
            ["c", "punch", "", "1"],
            ["d", "wave", "", ""],
            ["d", "punch", "", ""],
            ["e", "wave", "", ""],
        ];
        assert_eq!(groups(&rows), [0, 0, 1, 2, 2, 3]);
    }

    #[test]
    fn people_who_share_a_file_are_left_out_together() {
        let rows = [
            ["a", "w", "p", ""],
            ["b", "w", "q", ""],
            ["c", "w", "r", ""],
            ["a", "w", "r", ""],
        ];
        assert_eq!(groups(&rows), [0, 1, 0, 0]);
    }
}
