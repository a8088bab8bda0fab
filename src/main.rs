// A call allocates mostly inside the HTTP/2 stack, in bursts that overflow the system allocator's caches.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    sidegate::cli::main()
}
