//! Compare, sweep and advice.

use stagelab::lab::insight::*;
use stagelab::scenario::Scenario;

use crate::support::*;

const MODEL: &str = r#"format = 1
field = { ORDER = "CHAR(10)", ITEM = "NUMC(2)", QTY = "INT" }
datasource.SALES.fields = ["ORDER", "ITEM", "QTY", "RECORDMODE"]
dtp.TO_ORDERS = { source = "SALES", target = "ORDERS" }

[dso.ORDERS]
key = ["ORDER", "ITEM"] # the document
data = ["QTY"]

[[step]]
load = "SALES"
rows = "ORDER | ITEM | QTY | RECORDMODE\n1 | 1 | 5 |\n1 | 2 | 7 |\n2 | 1 | 1 |\n2 | 1 | 0 | D"
[[step]]
run = "TO_ORDERS"
[[step]]
activate = "ORDERS"
"#;

fn changed(overrides: &[(&str, &str)]) -> String {
    apply(MODEL, &Variant::Overrides(pairs(overrides))).unwrap()
}

#[test]
fn a_comparison_has_the_rows_and_the_first_step_that_differ() {
    let comparison =
        compare(&played(MODEL), &Variant::Overrides(pairs(&[("dtp.TO_ORDERS.filter.ITEM", "1")])));
    assert_eq!(comparison.headline.to_string(), "ORDERS has QTY 5 in the variant, against QTY 12.");
    assert_eq!(comparison.divergence.unwrap().step, 1);
    let active =
        comparison.tables.iter().find(|table| table.table.to_string() == "ORDERS.active").unwrap();
    assert_eq!(
        (&active.base.rows[0], active.base.differing, active.variant.differing),
        (&["1", "02", "7"].map(String::from).to_vec(), 1, 0)
    );
}

#[test]
fn a_sweep_shows_that_a_write_optimized_store_is_ready_sooner() {
    let points = sweep(
        &played(&changed(&[("dso.ORDERS.unique", "false")])),
        "dso.ORDERS.type",
        &["standard", "write-optimized", "round"],
    )
    .points;
    let [standard, optimized] = [0, 1].map(|at| points[at].summary.as_ref().unwrap());
    assert_eq!((standard.stores[0].ready, optimized.stores[0].ready), (Some(363.0), Some(242.0)));
    assert_eq!((standard.refused, optimized.refused), (0, 1));
    assert!(optimized.stores[0].readiness.to_string().contains("needs no activation"));
    assert!(points[2].problem.as_ref().unwrap().in_english().contains("round"));
}

#[test]
fn every_suggested_value_runs() {
    for lab in [played(MODEL), scenario("tests/acceptance/5-streaming-pull")] {
        for setting in settings(lab.warehouse().model()) {
            assert!(setting.values.contains(&setting.value));
            let points = sweep(
                &lab,
                &setting.path,
                &setting.values.iter().map(String::as_str).collect::<Vec<_>>(),
            )
            .points;
            let problems: Vec<_> =
                points.iter().filter_map(|point| point.problem.as_ref()).collect();
            assert!(
                problems.is_empty() || lab.warehouse().model().chains.len() == 1,
                "{} {problems:?}",
                setting.path
            );
            assert!(problems.len() < points.len());
        }
    }
}

#[test]
fn each_trap_is_found_and_its_fix_ends_it() {
    assert_eq!(advice(&played(MODEL)), []);
    let rules = |rules: &str| {
        changed(&[(
            "transformation.T",
            &format!("{{ source = 'SALES', target = 'ORDERS', rules = {{ {rules} }} }}"),
        )])
    };
    let read = |name: &str| scenario(name).scenario().text.clone();
    let full_after_delta =
        read("www/rules/dtp-full-doubles-a-cube").replace("mode = \"full\"\n", "").replace(
            "2     | 5\n\"\"\"\n",
            "2     | 5\n\"\"\"\n[[step]]\nchange = 'dtp.TO_CUBE.mode'\nto = 'full'\n",
        );
    let cases = [
        (Trap::FullFromGrowingSource, full_after_delta, "CUBE", "15"),
        (Trap::KeyTooShort, changed(&[("dso.ORDERS.key", "['ORDER']")]), "ORDERS", "12"),
        (Trap::UnmappedRecordMode, rules("RECORDMODE = 'none'"), "ORDERS", "12"),
        (Trap::AfterImagesAdded, DOUBLED.into(), "CUBE", "70"),
        (
            Trap::StackWithoutGroup,
            changed(&[
                ("dtp.TO_ORDERS.errors", "request-red"),
                ("dtp.TO_ORDERS.semantic_group", "[]"),
            ]),
            "ORDERS",
            "12",
        ),
        (Trap::FullFromGrowingSource, read("www/rules/dtp-full-doubles-a-cube"), "CUBE", "15"),
        (
            Trap::DependsOnPackageSize,
            read("tests/acceptance/4-package-size-changes-the-answer"),
            "PLAIN",
            "250.00",
        ),
    ];
    for (trap, text, store, value) in cases {
        let lab = played(&text);
        let findings = advice(&lab);
        assert_eq!(findings.iter().map(|finding| finding.trap).collect::<Vec<_>>(), [trap]);
        let stores = compare(&lab, &findings[0].fix).variant.stores;
        assert_eq!(
            stores.iter().find(|own| own.name == store).unwrap().totals.last().unwrap().value,
            value,
            "{trap:?}"
        );
        let fixed = apply(&text, &findings[0].fix).unwrap();
        assert_eq!(fixed.contains("# the document"), text.contains("# the document"));
        assert_eq!(advice(&played(&fixed)), [], "{trap:?}");
    }
}

#[test]
fn a_join_that_is_wrongly_declared_one_to_one_is_found_and_fixed() {
    let lab = scenario("www/examples/plan-and-actual");
    let [finding] = &advice(&lab)[..] else { panic!("one finding is due") };
    assert_eq!((finding.trap, finding.subject.as_str()), (Trap::WronglyOneToOne, "JOINED"));
    let fixed = Scenario::parse(&apply(&lab.scenario().text, &finding.fix).unwrap(), &[]).unwrap();
    assert!(!fixed.text.contains("cardinality"));
    let [totals] = &compare(&lab, &finding.fix).tables[..] else {
        panic!("the join's totals differ")
    };
    assert_eq!(totals.base.rows, [["TARGET 3,000.00 EUR"]]);
    assert_eq!(totals.variant.rows, [["TARGET 1,500.00 EUR"]]);
}

#[test]
fn a_maximum_is_traced_to_its_one_row() {
    let lab = scenario("www/rules/cube-minimum-and-maximum");
    let explanation = total(&lab, "PRICES", "HIGHEST", &[]);
    assert_eq!(
        explanation.headline.to_string(),
        "9 comes from request 4; the key figure keeps its maximum"
    );
}

#[test]
fn a_minimum_of_zero_is_a_total_of_its_currency() {
    let lab = played(
        r#"
        format = 1
        field = { CURRENCY = "CUKY", PRICE = { type = "CURR(9,2)", currency = "CURRENCY" } }
        datasource.IN.fields = ["CURRENCY", "PRICE"]
        cube.PRICES.fields = ["CURRENCY", "PRICE"]
        dtp.TO_PRICES = { source = "IN", target = "PRICES" }
        transformation.T = { source = "IN", target = "PRICES", rules.PRICE.aggregation = "min" }
        step = [{ load = "IN", rows = "CURRENCY | PRICE\nEUR | 0\nUSD | 5" }, { run = "TO_PRICES" }]
        "#,
    );
    let totals = &compare(&lab, &Variant::Overrides(Vec::new())).base.stores[0].totals;
    let worded: Vec<String> = totals.iter().map(|total| total.describe().to_string()).collect();
    assert_eq!(worded, ["PRICE 0.00 EUR", "PRICE 5.00 USD"]);
}
