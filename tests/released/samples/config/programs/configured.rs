fn main() {
    println!("{}", cfg!(from_flags));
}
