fn main() -> std::process::ExitCode {
    counterplay::internal::main()
}
