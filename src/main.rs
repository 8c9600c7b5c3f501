fn main() -> std::process::ExitCode {
    retrolife::cli::main()
}
