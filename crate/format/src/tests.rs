//! The newest version can grow, and forged files take little memory.

use prost::Message;

use super::*;

const NEWEST: &[u8] = include_bytes!("../../../models/default.kinelet");
const OLDEST: &[u8] = include_bytes!("../../../tests/version1/trained-default.kinelet");

/// [`v2::Model`], as a later release that adds a field would have it.
#[derive(Message)]
struct LaterModel {
    #[prost(message, required, tag = 1)]
    codebook: v2::Codebook,
    #[prost(message, repeated, tag = 3)]
    views: Vec<v2::View>,
    #[prost(message, required, tag = 4)]
    negatives: v2::Matrix,
    #[prost(string, repeated, tag = 99)]
    authors: Vec<String>,
}

#[test]
fn a_new_field_leaves_old_files_open_to_new_readers_and_new_files_to_old_readers() {
    let today = read_model(NEWEST).unwrap();
    let assert_whole = |codebook: &v2::Codebook, views: &[v2::View]| {
        assert!(codebook.encode_to_vec() == today.codebook.encode_to_vec());
        assert!(views[0].encode_to_vec() == today.views[0].encode_to_vec());
    };
    let mut later = LaterModel::decode(MODEL.open(NEWEST).unwrap().1).unwrap();
    assert_whole(&later.codebook, &later.views);
    assert!(later.authors.is_empty());

    later.authors.push("someone".into());
    let reread = read_model(&MODEL.seal(&later.encode_to_vec())).unwrap();
    assert_whole(&reread.codebook, &reread.views);
}

#[test]
fn millions_of_empty_parts_are_refused_in_little_memory() {
    let first = Envelope {
        version: 1,
        ..MODEL
    };
    let mut source = ration::Rationed {
        bytes: first.open(OLDEST).unwrap().1,
        ration: usize::MAX,
    };
    let (_, codebook) = source.next::<v1::Codebook>().unwrap();
    // No terms, one view with no transfer, one classifier, and its empty labels.
    let rest = ("", 1_u8, "view", None::<()>, 1_u8, vec![0_u8; 8 << 20]);
    let labels = first.seal(&[codebook, &postcard::to_vec(&rest).unwrap()].concat());
    // Field 3 with a length of 0 is an empty view.
    let views = MODEL.seal(&[3 << 3 | 2, 0].repeat(8 << 20));
    for file in [labels, views] {
        let used = allocation_counter::measure(|| {
            assert_eq!(read_model(&file).err(), Some(MODEL.unreadable()));
        });
        assert!(used.bytes_max < 32 << 20, "{used:?}");
    }
}

#[test]
fn a_ration_may_run_out_anywhere() {
    let body = write_model(&read_model(OLDEST).unwrap());
    let read = |ration| ration::protobuf::<v2::Model>(MODEL.open(&body).unwrap().1, ration);
    let needed = (0..).find(|&ration| read(ration).is_some()).unwrap();
    assert!((100..1000).contains(&needed), "{needed}");
}
