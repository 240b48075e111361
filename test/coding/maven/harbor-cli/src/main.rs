fn hail(ship: &str) -> String {
    format!("Ahoy, {ship}")
}

fn main() {
    println!("{}", hail(&std::env::args().nth(1).unwrap_or_default()));
}

#[test]
fn hails_by_name() {
    assert_eq!(hail("Petrel"), "Ahoy, Petrel");
}
