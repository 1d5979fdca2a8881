//! The server under load, on loopback. It needs Linux, two cores, `wrk`, `taskset` and `redis-server`.
//!
//! `cargo bench --bench server -- [speed] [stores] [rooms] [capacity] [large] [hogs] [soak]`

mod bare;
mod capacity;
mod connection;
mod hogs;
mod large;
mod process;
mod rooms;
mod soak;
mod speed;
mod wrk;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    if let Some(route) = bare::Yardstick::ALL.iter().find(|route| wanted == [route.argument()]) {
        return route.serve();
    }
    rlimit::increase_nofile_limit(20_000).unwrap();
    let sections: [(&str, fn()); _] = [
        ("speed", speed::memory),
        ("stores", speed::durable),
        ("rooms", rooms::run),
        ("capacity", capacity::run),
        ("large", large::run),
        ("hogs", hogs::run),
        ("soak", soak::run),
    ];
    for (name, section) in sections {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            println!("\n{name}");
            section();
        }
    }
}

fn percentile(values: impl IntoIterator<Item = f64>, percent: usize) -> f64 {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) * percent / 100]
}
