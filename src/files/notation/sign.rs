//! What stands around a number's digits: a minus, brackets, and a currency's sign or code.

const DASHES: [char; 4] = ['-', '−', '–', '—'];
/// Commas divide the entries, and each has the spellings of one currency. A sign that several
/// currencies share, such as `kr`, has an entry to itself.
const CURRENCIES: &str = "\
    € EUR Euro,$ USD US$,£ GBP,¥ ￥ JPY 円,CHF Fr. SFr. Fr,CNY RMB 元,₹ INR Rs Rs.,\
    ₽ RUB руб руб.,₩ KRW 원,₺ TRY TL,₪ ILS,฿ THB,₫ VND,₴ UAH грн,₦ NGN,₱ PHP,R$ BRL,zł PLN,\
    Kč CZK,Ft HUF,lei RON,лв лв. BGN,kr kr.,SEK,NOK,DKK,ISK,C$ CA$ CAD,A$ AU$ AUD,NZ$ NZD,\
    HK$ HKD,S$ SGD,MX$ MXN,NT$ TWD,Rp IDR,RM MYR,ZAR,AED,SAR,QAR,KWD,BHD,OMR,JOD,TND,EGP,MAD,\
    ARS,CLP,COP,PEN,PKR,KZT,RSD";

/// The signs that also stand for other currencies than that of their entry.
const SHARED_SIGNS: [(&str, &str); 7] = [
    ("$", OTHER_DOLLARS_AND_PESOS),
    ("£", "EGP GIP FKP SHP LBP SDG SSP SYP"),
    ("¥", "CNY RMB"),
    ("￥", "CNY RMB"),
    ("kr", "SEK NOK DKK ISK"),
    ("Fr", "XAF XOF XPF BIF CDF DJF GNF KMF RWF FRF BEF LUF"),
    ("Rs", "PKR LKR NPR MUR SCR"),
];
const OTHER_DOLLARS_AND_PESOS: &str = "\
    CAD AUD NZD HKD SGD TWD MXN ARS CLP COP BRL UYU DOP CUP BSD BBD BMD BND BZD FJD GYD JMD KYD \
    LRD NAD SRD TTD XCD";

/// A currency that an amount names in its own cell, as the number of its entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CurrencySign(std::num::NonZeroU8);

impl CurrencySign {
    /// Whether the sign, as `cell` spells it, can stand for the currency with this code.
    pub fn may_mean(self, code: &str, cell: &str) -> bool {
        let spellings =
            CURRENCIES.split(',').nth(usize::from(self.0.get()) - 1).unwrap_or_default();
        // SAP has codes such as USDN for a currency with more decimals.
        let is_named = |sign: &str| {
            sign.eq_ignore_ascii_case(code) || (sign.len() == 3 && code.starts_with(sign))
        };
        let is_shared = |(sign, codes): &(&str, &str)| {
            CurrencySign::of(sign) == Some(self)
                && cell.contains(sign)
                && codes.split(' ').any(|other| other == code)
        };
        spellings.split(' ').any(is_named)
            || (!cell.contains("US$") && SHARED_SIGNS.iter().any(is_shared))
    }

    pub fn of(text: &str) -> Option<CurrencySign> {
        let position =
            CURRENCIES.split(',').position(|signs| signs.split(' ').any(|sign| sign == text))?;
        std::num::NonZeroU8::new(position as u8 + 1).map(CurrencySign)
    }
}

/// A cell, taken apart into its digits and what stands around them.
pub struct Signed<'a> {
    /// Empty where a dash stands for no amount.
    pub digits: &'a str,
    pub is_negative: bool,
    pub currency: Option<CurrencySign>,
}

impl Signed<'_> {
    /// The minus may stand inside or outside the currency: `-€5`, `€-5`, `5- €`, `($5)`. `None` for
    /// a mere sign.
    #[inline]
    pub fn of(text: &str) -> Option<Signed<'_>> {
        let is_digit = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_digit);
        if is_digit(text.as_bytes().first()) && is_digit(text.as_bytes().last()) {
            return Some(Signed { digits: text, is_negative: false, currency: None });
        }
        let (outer, rest) = without_sign(text);
        let (currency, rest) = without_currency(rest);
        let may_have_inner = outer.is_none() && currency.is_some();
        let (sign, digits) = if may_have_inner { without_sign(rest) } else { (outer, rest) };
        let is_dash = digits.is_empty() && text.contains(DASHES);
        let is_negative = sign == Some(PlusOrMinus::Minus);
        (is_dash || !digits.is_empty()).then_some(Signed { digits, is_negative, currency })
    }
}

/// Whether a cell is only the dash that reports print where there is no value.
pub fn is_dash(text: &str) -> bool {
    !text.is_empty() && text.trim_matches(DASHES).is_empty()
}

#[derive(Clone, Copy, PartialEq)]
enum PlusOrMinus {
    Plus,
    Minus,
}

fn without_sign(text: &str) -> (Option<PlusOrMinus>, &str) {
    if is_dash(text) {
        return (Some(PlusOrMinus::Plus), "");
    }
    // In `100,-` the dash stands for no cents, and is no minus.
    let whole = text.trim_end_matches(DASHES);
    let text = if whole.ends_with([',', '.']) { whole } else { text };
    let bracketed = || text.strip_prefix('(')?.strip_suffix(')');
    if let Some(rest) = text.strip_prefix(DASHES).or(text.strip_suffix(DASHES)).or_else(bracketed) {
        return (Some(PlusOrMinus::Minus), rest.trim());
    }
    match text.strip_prefix('+').or(text.strip_suffix('+')) {
        Some(rest) => (Some(PlusOrMinus::Plus), rest.trim()),
        None => (None, text),
    }
}

fn without_currency(text: &str) -> (Option<CurrencySign>, &str) {
    let is_outside = |character: char| {
        !(character.is_ascii_digit() || "+()".contains(character) || DASHES.contains(&character))
    };
    let without_prefix = text.trim_start_matches(is_outside);
    let without_suffix = text.trim_end_matches(is_outside);
    let prefix = &text[..text.len() - without_prefix.len()];
    let suffix = &text[without_suffix.len()..];
    // `CAD100` is likelier a code than an amount.
    let is_code =
        prefix.ends_with(|last: char| last.is_ascii_alphabetic()) && !without_prefix.is_empty();
    let named =
        |sign: &str| Some(sign.trim()).filter(|sign| !sign.is_empty()).and_then(CurrencySign::of);
    match (named(prefix).filter(|_| !is_code), named(suffix)) {
        (Some(currency), _) => (Some(currency), without_prefix),
        (None, Some(currency)) => (Some(currency), without_suffix),
        (None, None) => (None, text),
    }
}
