fn main() {
    counterplay::internal::program::serve_if_helper();
    #[cfg(feature = "rules")]
    counterplay::internal::problem::rules::serve_if_worker();
}
