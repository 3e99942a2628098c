use std::hint::black_box;

fn depth(n: u32) -> u32 {
    if n == 0 { 0 } else { black_box(depth(n - 1)) + 1 }
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    match std::env::args().nth(1).unwrap().as_str() {
        "recurse" => println!("{}", depth(input.trim().parse().unwrap())),
        "hog" => drop(black_box(vec![1u8; 1 << 50])),
        "thread" => drop(std::thread::spawn(|| panic!("on purpose")).join()),
        _ => panic!("on purpose"),
    }
}
