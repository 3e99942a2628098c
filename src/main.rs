fn main() {
    counterplay::internal::program::serve_if_helper();
}
