//! ELAN's format, version 3.0: for each person a tier of actions, and under it their counts and scores.

use std::collections::BTreeMap;

use quick_xml::escape::escape;

use crate::{Segment, Table, milliseconds, printable};

const TYPES: &str = r#"  <LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="action" TIME_ALIGNABLE="true" GRAPHIC_REFERENCES="false"/>
  <LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="detail" TIME_ALIGNABLE="false" GRAPHIC_REFERENCES="false" CONSTRAINTS="Symbolic_Association"/>
  <CONSTRAINT STEREOTYPE="Symbolic_Association" DESCRIPTION="One value for each action"/>
"#;

pub fn write(table: &Table) -> String {
    let mut people: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for numbered in table.segments.iter().enumerate() {
        people.entry(numbered.1.person).or_default().push(numbered);
    }
    if people.is_empty() {
        people.insert(None, Vec::new());
    }
    let slots = String::from_iter(people.values().map(|segments| time_slots(segments)));
    let tiers = String::from_iter(
        people
            .iter()
            .map(|(person, segments)| tiers(*person, segments)),
    );
    let (date, url) = (escape(&table.date), escape(&table.url));
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<ANNOTATION_DOCUMENT AUTHOR="Kinelet" DATE="{date}" FORMAT="3.0" VERSION="3.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="http://www.mpi.nl/tools/elan/EAFv3.0.xsd">
  <HEADER MEDIA_FILE="" TIME_UNITS="milliseconds">
    <MEDIA_DESCRIPTOR MEDIA_URL="{url}" MIME_TYPE="video/*"/>
  </HEADER>
  <TIME_ORDER>
{slots}  </TIME_ORDER>
{tiers}{TYPES}</ANNOTATION_DOCUMENT>
"#
    )
}

/// Segment n lies between the slots 2n + 1 and 2n + 2. Within a tier, none may overlap or be empty.
fn time_slots(segments: &[(usize, &Segment)]) -> String {
    let (mut slots, mut end) = (String::new(), 0);
    for (number, segment) in segments {
        let start = milliseconds(segment.start).max(end);
        end = milliseconds(segment.end).max(start + 1);
        for (slot, time) in [(2 * number + 1, start), (2 * number + 2, end)] {
            slots += &format!("    <TIME_SLOT TIME_SLOT_ID=\"ts{slot}\" TIME_VALUE=\"{time}\"/>\n");
        }
    }
    slots
}

/// Segment n has the annotations 3n + 1 to 3n + 3: its label, count and score.
fn tiers(person: Option<u32>, segments: &[(usize, &Segment)]) -> String {
    let whose = person.map_or(String::new(), |number| format!(" of person {number}"));
    let [mut actions, mut counts, mut scores] = [const { String::new() }; 3];
    for (number, segment) in segments {
        let id = 3 * number + 1;
        let span = format!(
            r#"TIME_SLOT_REF1="ts{}" TIME_SLOT_REF2="ts{}""#,
            2 * number + 1,
            2 * number + 2
        );
        let parent = format!(r#"ANNOTATION_REF="a{id}""#);
        actions += &annotation("ALIGNABLE", id, &span, &printable(&segment.label));
        counts += &annotation("REF", id + 1, &parent, &segment.count.to_string());
        scores += &annotation("REF", id + 2, &parent, &segment.score.to_string());
    }
    let detail = format!(r#"LINGUISTIC_TYPE_REF="detail" PARENT_REF="action{whose}""#);
    let tier = |name, kind: &str, annotations| {
        format!("  <TIER TIER_ID=\"{name}{whose}\" {kind}>\n{annotations}  </TIER>\n")
    };
    tier("action", r#"LINGUISTIC_TYPE_REF="action""#, actions)
        + &tier("count", &detail, counts)
        + &tier("score", &detail, scores)
}

fn annotation(kind: &str, id: usize, place: &str, value: &str) -> String {
    let value = escape(value);
    format!(
        "    <ANNOTATION><{kind}_ANNOTATION ANNOTATION_ID=\"a{id}\" {place}>\
         <ANNOTATION_VALUE>{value}</ANNOTATION_VALUE></{kind}_ANNOTATION></ANNOTATION>\n"
    )
}
