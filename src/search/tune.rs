use std::sync::LazyLock;
pub static T: LazyLock<[f32; 48]> = LazyLock::new(|| {
    let mut t = [0.0; 48];
    let d = "0=0.33,1=3,2=1.5,3=1.3,4=1,5=0.5,6=0.3,7=1,8=40,9=60,10=1,11=4,12=8,13=3,14=1,15=1,16=3,17=6,18=3,19=1.5,20=1.3,21=0,22=0,23=0.3,24=0.7,25=0,26=0,27=0,28=0,29=1,30=0,31=1,32=0,33=0,34=1,35=2,36=0.7,37=1,47=1e18,";
    for kv in (d.to_string() + &std::env::var("T").unwrap_or_default()).split(',').filter(|s| !s.is_empty()) {
        let (k, v) = kv.split_once('=').unwrap();
        t[k.parse::<usize>().unwrap()] = v.parse().unwrap();
    }
    t
});
