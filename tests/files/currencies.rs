//! Amounts that name their currency in their own cell.

use crate::support::*;

#[test]
fn a_sign_must_agree_with_the_currency_of_its_row() {
    for list in ["C:CUKY N:CURR(9,2):unit=C", "C:CUKY N:DEC(9,2)"] {
        assert_eq!(
            refusal("C;N\nEUR;$5\n", list).message.to_string(),
            "line 2 has “$5” in column N, but its currency in C is EUR"
        );
        assert!(refusal("C;N\nCAD;5 USD\n", list).message.to_string().ends_with("is CAD"));
        assert_eq!(
            rows("C;N\nCAD;$5\nSEK;7 kr\nEUR;1 €\n", list),
            ["CAD|5.00", "SEK|7.00", "EUR|1.00"]
        );
    }
    let with_local_amount = "C:CUKY N:CURR(9,2):unit=C LOCAL:DEC(9,2)";
    assert_eq!(rows("C;N;LOCAL\nUSD;$5;4 €\n", with_local_amount), ["USD|5.00|4.00"]);
}

#[test]
fn three_decimals_on_money_are_a_question_even_between_commas() {
    let list = "A:CHAR(1) N:DEC(9,3)";
    assert_eq!(refusal("A,N\nx,1.200 €\n", list).detail.readings.len(), 2);
    assert_eq!(refusal("A,N\nx,1.200\ny,$3.400\n", list).detail.readings.len(), 2);
    assert_eq!(rows("A,N\nx,1.200 €\ny,3.5 €\n", list), ["x|1.200", "y|3.500"]);
}
