//! What a column's heading says about what the column holds: `Order no` is a key, and `Net value`
//! an amount.

/// Words of English and German headings and of SAP's field names. One with a `*` also counts as the
/// end of a word.
#[derive(Clone, Copy)]
pub struct Vocabulary(&'static str);

/// What is a key, although it may have only digits.
pub const IDENTIFIER: Vocabulary = Vocabulary(
    "ID NO NR NUM *NUMBER *NUMMER *CODE *KEY *ITEM POS *POSITION LINE ORDER DOC DOCUMENT *BELEG \
     AUFTRAG INVOICE CUSTOMER KUNDE VENDOR SUPPLIER LIEFERANT MATERIAL PRODUCT ARTIKEL SKU EAN \
     PLANT WERK STORE ACCOUNT *KONTO *CENTER *STELLE COMPANY *KREIS *GROUP *GRUPPE *TYPE TYP \
     STATUS VERSION ZIP PLZ PHONE TELEFON CLIENT MANDT MANDANT VBELN EBELN EBELP BUZEI WERKS \
     VKORG VTWEG SPART BUKRS KOSTL HKONT LGORT *ZEILE",
);
/// What numbers the items of a document.
pub const ITEM: Vocabulary = Vocabulary(
    "*ITEM ITEMNO POS *POSITION POSITIONSNR POSITIONSNUMMER LINE LINENO LINENUMBER *ZEILE POSNR \
     EBELP BUZEI",
);
/// What has a number of its own, which a later file repeats only to correct it.
pub const DOCUMENT: Vocabulary = Vocabulary(
    "ORDER ORDERID SALESORDERID DOC DOCUMENT *BELEG BELEGNR BELEGNUMMER AUFTRAG AUFTRAGSNR \
     AUFTRAGSNUMMER INVOICE RECHNUNG RECHNUNGSNR RECHNUNGSNUMMER BESTELLUNG DELIVERY LIEFERUNG \
     TRANSACTION TICKET VBELN EBELN BELNR MBLNR AUFNR",
);
/// What describes a row and may change, so that it must not tell two rows apart.
pub const DESCRIPTION: Vocabulary = Vocabulary(
    "*STATUS *TEXT *NAME DESCRIPTION DESC *BEZEICHNUNG BESCHREIBUNG COMMENT KOMMENTAR NOTE NOTES \
     REMARK BEMERKUNG",
);
pub const CLIENT: Vocabulary = Vocabulary("MANDT MANDANT CLIENT");
pub const CALENDAR: Vocabulary = Vocabulary(
    "*YEAR *JAHR *MONTH *MONAT *WEEK *WOCHE KW *QUARTER QUARTAL *PERIOD *PERIODE FISCPER POPER \
     GJAHR SPMON",
);
pub const DATE: Vocabulary = Vocabulary("*DATE *DATUM *DAT DAY CALDAY TAG");
pub const TIME: Vocabulary = Vocabulary("*TIME *ZEIT ERZET");
pub const CURRENCY: Vocabulary =
    Vocabulary("*CURRENCY CURR CUKY CCY *WAEHRUNG WAEHRG WAERS WAERK HWAER CURRCY");
pub const UNIT: Vocabulary = Vocabulary("*UNIT *UOM *EINHEIT ME BME MEINS VRKME GEWEI");
pub const AMOUNT: Vocabulary = Vocabulary(
    "*AMOUNT AMT *PRICE *PREIS *VALUE *WERT *BETRAG *SUM *SUMME TOTAL *COST *COSTS KOSTEN REVENUE \
     SALES UMSATZ PROFIT SALARY BALANCE SALDO NET GROSS TAX NETTO BRUTTO NETWR NETPR DMBTR WRBTR",
);
pub const QUANTITY: Vocabulary = Vocabulary(
    "*QUANTITY *QTY *MENGE *MENG *WEIGHT *GEWICHT VOLUME STOCK *BESTAND *ABSATZ UNITS PIECES \
     STUECK STUECKZAHL FKIMG LFIMG",
);
/// Figures that have neither a currency nor a unit.
pub const MEASURE: Vocabulary =
    Vocabulary("COUNT *ANZAHL *RATE *KURS PERCENT PCT PROZENT DAYS HOURS STUNDEN OF PER");

/// A heading as capitals and digits, with `_` between its words.
pub struct Heading(String);

impl Heading {
    pub fn of(title: &str) -> Heading {
        let mut name = String::new();
        let mut previous = ' ';
        for character in title.chars() {
            // `OrderDate` is two words.
            let starts_word = previous.is_lowercase() && character.is_uppercase();
            if starts_word && !name.is_empty() && !name.ends_with('_') {
                name.push('_');
            }
            for capital in character.to_uppercase() {
                match latin(capital) {
                    Some(letters) => name.push_str(letters),
                    None if capital.is_ascii_alphanumeric() => name.push(capital),
                    None if name.is_empty() || name.ends_with('_') => {}
                    None => name.push('_'),
                }
            }
            previous = character;
        }
        Heading(name.trim_end_matches('_').into())
    }

    pub fn text(&self) -> &str {
        &self.0
    }

    pub fn has(&self, vocabulary: Vocabulary) -> bool {
        self.0.split('_').any(|word| vocabulary.knows(word))
    }

    /// The last word weighs most: `Order value` is an amount, and `Sales order` is none.
    pub fn ends_in(&self, vocabulary: Vocabulary) -> bool {
        self.0.rsplit('_').next().is_some_and(|word| vocabulary.knows(word))
    }

    /// Also `SALESORDERID` and `KUNNR`, which have no gap before the telling end.
    pub fn names_identifier(&self) -> bool {
        let is_joined =
            ["ID", "NR"].iter().any(|end| self.0.ends_with(end)) && !self.0.ends_with("PAID");
        (self.ends_in(IDENTIFIER) || is_joined) && !self.has(MEASURE)
    }

    pub fn names_figure(&self) -> bool {
        !self.names_identifier()
            && [AMOUNT, QUANTITY, MEASURE].into_iter().any(|vocabulary| self.has(vocabulary))
    }
}

impl Vocabulary {
    fn knows(self, word: &str) -> bool {
        // SAP's own InfoObjects start with a zero, as 0CALDAY does.
        let word = word.trim_start_matches('0');
        self.0.split(' ').any(|known| match known.strip_prefix('*') {
            Some(end) => word.ends_with(end),
            None => word == known,
        })
    }
}

/// How a field's name spells a letter with an accent.
fn latin(capital: char) -> Option<&'static str> {
    Some(match capital {
        'Ä' | 'Æ' => "AE",
        'Ö' | 'Ø' => "OE",
        'Ü' => "UE",
        'À'..='Å' => "A",
        'Ç' => "C",
        'È'..='Ë' => "E",
        'Ì'..='Ï' => "I",
        'Ñ' => "N",
        'Ò'..='Õ' => "O",
        'Ù'..='Û' => "U",
        _ => return None,
    })
}
