//! Seeded random files: sound ones come back as they were written, and no damaged one causes a
//! panic.

use stagelab::files::{Setting, SettingKey, SettingValue};

use crate::proposals::propose;
use crate::seeded::{Random, rounds};
use crate::support::*;

#[test]
fn sound_files_of_many_blocks_come_back_as_written() {
    for seed in 0..6 {
        let random = &mut Random(seed);
        let (separator, ending) =
            ([",", ";", "\t"][seed as usize % 3], ["\r\n", "\n"][seed as usize % 2]);
        let mut text = ["N", "A", "M"].join(separator) + ending;
        let mut expected = Vec::new();
        for row in 0..12_000 {
            let parts = ["a", "long text", "ü", "€", "😀", " ", ",", ";", "\t", "\"", "\n", "\r\n"];
            let cell = format!(
                "<{}>",
                (0..random.below(12)).map(|_| random.pick(&parts)).collect::<String>()
            );
            let needs_quotes =
                cell.contains(separator) || cell.contains('\n') || random.below(2) == 0;
            let spelled = if needs_quotes {
                format!("\"{}\"", cell.replace('"', "\"\""))
            } else {
                cell.clone()
            };
            let number = format!("-{}.{:02}", 1 + random.below(100_000), random.below(100));
            text += &([&*row.to_string(), &spelled, &number].join(separator) + ending);
            expected.push(format!("{row}|{cell}|{number}"));
        }
        // Some of these cells look like rows between stray quotes.
        let multiline = [Setting::new(SettingKey::Multiline, SettingValue::Flag(true))];
        assert!(
            read_with(text, "N:INT A:CHAR(200) M:DEC(9,2)", &multiline).unwrap().rows == expected,
            "seed {seed}"
        );
    }
}

/// A sample with a few bytes changed, inserted or removed.
pub fn damaged(random: &mut Random, sample: &[u8]) -> Vec<u8> {
    let parts = [
        "\"",
        "\n",
        "\r",
        ",",
        ";",
        "\t",
        "|",
        "-",
        ".",
        "/",
        ":",
        "0",
        "13",
        "99999999999",
        "e9",
        " ",
        "ü",
        "\u{1}",
        "*",
        "Total",
        "JPY",
        "Mar",
        "---",
    ];
    let mut bytes = sample.to_vec();
    for _ in 0..=random.below(6) {
        let at = random.below(bytes.len() + 1);
        let end = (at + random.below(4) * random.below(4)).min(bytes.len());
        let part = if random.below(12) == 0 {
            vec![random.below(256) as u8]
        } else {
            random.pick(&parts).into()
        };
        bytes.splice(at..end, part);
    }
    bytes
}

pub const SAMPLES: [&[u8]; 8] = [
    b"Sales  1\nDOC  NAME    QTY\n---  ----  -----\n1    a b     1,5\n2    c    1.300-\n\
        *          1.298,5-\n",
    b"<table><tr><th>DOC<th colspan=2>NAME<th>AMOUNT<tr>\
        <td rowspan=2>1<td>a<td>b<td>5 \xe2\x82\xac<tr><td>c<td>d<td>-</table>",
    b"DOC;NAME;AMOUNT\n1;a;100,5\n2;b;200\n;Tulos;300,5\n3;c;7\n;Tulos;7\n;;307,5\n",
    b"| DOC | NAME | QTY |\n| --- | --- | --: |\n| 1 | a\\|b<br>&#09; | 1.200 |\n",
    include_bytes!("list-export.txt"),
    include_bytes!("spreadsheet-export.xls"),
    b"DOC,NAME,DAY,QTY,AMOUNT\n1,\"a,b\",03/04/26,1.200,(5)\n2,c,12/31/2026 0:00,\"1,000.5\",1e2\n",
    b"Title\nDOC;DAY;AMOUNT;CURRENCY;TIME\n;;EUR;;\n01;31 Dec 2026;1.234,50-;JPY;9:05\n\
        2;46387;7;KWD;2:30 PM\n",
];

/// Whether the file could be read. What is proposed for it must hold all its values.
pub fn try_readers(bytes: &[u8]) -> bool {
    if let Ok(proposal) = propose(bytes, &[]) {
        let misfit = proposal
            .misfits
            .first()
            .or(proposal.notes.iter().find(|note| note.to_string().contains("no column for")));
        assert_eq!(misfit, None, "{}", bytes.escape_ascii());
    }
    read_with(bytes, SALES, &[]).is_ok()
}

#[test]
fn damaged_files_are_read_or_refused() {
    let random = &mut Random(1);
    let sample = |round: &u64| SAMPLES[*round as usize % SAMPLES.len()];
    let readable =
        rounds(2000).filter(|round| try_readers(&damaged(random, sample(round)))).count() as u64;
    assert!((rounds(300).end..rounds(1900).end).contains(&readable), "{readable}");
}
