//! The words with which spreadsheets, reports and people label a total.
//!
//! Totals that add up are found without them. The words catch totals that do not add up, such as
//! that of a filtered list, and totals whose figures are too plain to tell, as in 100 + 200 = 300.

use std::sync::LazyLock;

use hashbrown::HashSet;

use crate::files::notation::SpelledNumber;

const WORDS: &str = "\
    total totals subtotal subtotals sub-total sum result average σ ∑ \
    summe summen gesamt insgesamt gesamtsumme zwischensumme endsumme ergebnis gesamtergebnis \
    teilergebnis zwischenergebnis gesamtbetrag mittelwert durchschnitt \
    totaux sous-total somme résultat totale totali subtotale somma risultato totales suma \
    resultado totais soma totaal subtotaal eindtotaal resultaat totalt summa delsumma totalsumma \
    ialt hovedtotal totalsum yhteensä kaikkiaan välisumma kokku kopā viso razem ogółem łącznie \
    celkem součet mezisoučet spolu celkom összesen összeg végösszeg részösszeg ukupno skupaj \
    toplam σύνολο итого итог всего сумма всього разом підсумок общо \
    jumlah tổng รวม कुल المجموع الإجمالي סה\"כ";
/// What stands beside such a word in a label that says no more than "total".
const QUALIFIERS: &str = "\
    grand overall sub général general geral generale complessivo global genel ara общий końcowa \
    całkowita i";
/// These scripts put no blank between a group's name and the word.
const ENDINGS: &str = "合計 小計 総計 集計 總計 合计 小计 总计 汇总 합계 소계 총계 요약";
/// In bytes. No longer cell is a total's label.
const LONGEST_LABEL: usize = 120;

/// Whether the cell has such a word anywhere, as `North Total` does.
pub fn has_total_word(cell: &str) -> bool {
    cell.len() <= LONGEST_LABEL && words_of(cell).any(means_total)
}

/// Whether the cell says "total" and nothing else, as `Grand total:` does.
pub fn is_total_word(cell: &str) -> bool {
    let is_qualifier = |word: &str| QUALIFIERS.split(' ').any(|known| known == word.to_lowercase());
    has_total_word(cell) && words_of(cell).all(|word| means_total(word) || is_qualifier(word))
}

/// Whether a line starts with such a word, and goes on with nothing but numbers and their units.
pub fn is_bare_total<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    let mut filled = cells.filter(|cell| !cell.is_empty());
    filled.next().is_some_and(is_total_word)
        && filled.clone().any(SpelledNumber::is_spelled)
        && filled.all(|cell| SpelledNumber::is_spelled(cell) || cell.len() <= 3)
}

fn words_of(cell: &str) -> impl Iterator<Item = &str> {
    cell.split_whitespace().map(without_punctuation).filter(|word| !word.is_empty())
}

fn without_punctuation(word: &str) -> &str {
    word.trim_matches(|character: char| character.is_ascii_punctuation())
}

/// Whether one word is such a word, in any letter case and with any punctuation around it.
pub fn means_total(word: &str) -> bool {
    static KNOWN: LazyLock<HashSet<&str>> = LazyLock::new(|| WORDS.split(' ').collect());
    let word = without_punctuation(word);
    if word.is_ascii() {
        // Flags and currencies are most of the words in a file, and need no look-up.
        return word.eq_ignore_ascii_case("sum")
            || (word.len() > 3 && KNOWN.contains(&*word.to_ascii_lowercase()));
    }
    KNOWN.contains(&*word.to_lowercase()) || ENDINGS.split(' ').any(|end| word.ends_with(end))
}
