//! Damaged scenarios and links cause no panic.

use std::rc::Rc;

use stagelab::lab::{Call, Command, Session};
use stagelab::scenario::{Experiment, KeptVariant, from_fragment, to_fragment};

use crate::seeded::{Random, rounds};

impl Random {
    /// Replaces, drops or repeats a few pieces.
    fn damage<T: Clone>(&mut self, sample: &[T], spares: &[T]) -> Vec<T> {
        let mut pieces = sample.to_vec();
        for _ in 0..=self.below(3.min(sample.len())) {
            let at = self.below(pieces.len());
            match self.below(4) {
                0 => drop(pieces.remove(at)),
                1 => pieces.insert(at, self.pick(sample)),
                2 => pieces[at] = self.pick(sample),
                _ => pieces[at] = self.pick(spares),
            }
        }
        pieces
    }
}

fn samples() -> Vec<String> {
    let folders = ["tests/scenarios", "www/rules", "tests/acceptance", "www/examples"];
    let mut paths: Vec<_> = folders
        .into_iter()
        .flat_map(|folder| std::fs::read_dir(folder).unwrap())
        .map(|entry| entry.unwrap().path())
        .collect();
    paths.sort();
    paths
        .into_iter()
        .filter(|path| path.extension().is_some_and(|extension| extension == "toml"))
        .map(|path| std::fs::read_to_string(path).unwrap())
        .collect()
}

#[test]
fn damaged_scenarios_run_or_are_refused() {
    let samples = samples();
    let mut sound = 0;
    let spares = [
        "0",
        "1",
        "-1",
        "2",
        "",
        "99999999999999999999",
        "[]",
        "true",
        "\"\"",
        "ü",
        "RECORDMODE",
        "{}",
        "\n",
    ];
    for seed in rounds(600) {
        let random = &mut Random(seed);
        let sample = &samples[random.below(samples.len())];
        let is_word = |letter: char| letter.is_alphanumeric() || "_-".contains(letter);
        let letters: Vec<_> = sample.char_indices().collect();
        let words = letters.chunk_by(|left, right| is_word(left.1) && is_word(right.1));
        let words: Vec<_> = words
            .map(|word| {
                &sample[word[0].0..][..word.iter().map(|(_, letter)| letter.len_utf8()).sum()]
            })
            .collect();
        let text = match seed % 3 {
            0 => random.damage(&words, &spares).concat(),
            1 => random.damage(&sample.split_inclusive('\n').collect::<Vec<_>>(), &[""]).concat(),
            _ => random
                .damage(&sample.split("[[step]]").collect::<Vec<_>>(), &["\nwait = \"1m\"\n"])
                .join("[[step]]"),
        };
        let played = std::panic::catch_unwind(|| {
            let mut session = Session::new(Rc::new(stagelab::files::MemoryFiles::default()));
            for command in [Command::Open(text.clone(), usize::MAX, Vec::new()), Command::Back] {
                session.receive(Call::Command(0, command));
                let mut slices = 0..2000;
                session.work(|| slices.next().is_some());
            }
            session.revision() > 0
        });
        sound += usize::from(played.unwrap_or_else(|_| panic!("seed {seed}:\n{text}")));
    }
    assert!(sound > 50, "only {sound} got as far as running");
}

#[test]
fn damaged_links_and_files_are_refused_or_read() {
    let variants = vec![KeptVariant { name: "Früher".into(), text: "format = 1".into() }];
    let experiment = Experiment {
        text: samples().remove(0),
        step: 3,
        variants,
        files: vec![("ä b.csv".into(), 4)],
        ..Experiment::default()
    };
    let whole = experiment.head() + "A\n1\n";
    let link = to_fragment(whole.as_bytes()).unwrap();
    for seed in rounds(3000) {
        let random = &mut Random(seed);
        let bytes = random.damage(whole.as_bytes(), b"09 \n\xff\xc3");
        if let Ok(read) = Experiment::read(&bytes) {
            assert_eq!(Experiment::read(read.head().as_bytes()).as_ref().ok(), Some(&read));
            drop(read.places(Experiment::extent(&bytes).unwrap().end as u64, bytes.len() as u64));
        }
        // The checksum lets no changed link through as another experiment.
        let damaged: String = random
            .damage(&link.chars().collect::<Vec<_>>(), &['%', '.', 'ü', 'A'])
            .into_iter()
            .collect();
        if let Some(Ok(bytes)) = from_fragment(&damaged) {
            assert_eq!(bytes, whole.as_bytes());
        }
    }
}

#[test]
fn a_link_that_unpacks_too_far_is_refused() {
    use base64::Engine;
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(&vec![0; 11_000_000], 1);
    let fragment =
        format!("#s1.{}", base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(packed));
    assert!(
        from_fragment(&fragment)
            .unwrap()
            .unwrap_err()
            .message
            .to_string()
            .contains("more than 10 MB")
    );
    assert!(from_fragment("#s2.AAAA").unwrap().unwrap_err().message.to_string().contains("newer"));
}
