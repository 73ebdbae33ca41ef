#!/usr/bin/env bash
# shellcheck source=tests/schedulers/common.sh
source "$(dirname "$0")/common.sh"

install_harrier ""
scripts=$source_dir/jobscripts/oar

# Sixteen MI50s as the kernel would show them, so that two jobs of eight run side by side.
nodes=$scratch/root/sys/class/kfd/kfd/topology/nodes
mkdir -p "$scratch/root/dev/dri"
touch "$scratch/root/dev/kfd"
for card in {0..15}; do
  mkdir -p "$nodes/$card/mem_banks/0"
  echo "simd_count 240 simd_per_cu 4 gfx_target_version 90006 drm_render_minor $card unique_id $((card + 1))" \
    >"$nodes/$card/properties"
  echo "size_in_bytes 34342961152" >"$nodes/$card/mem_banks/0/properties"
  touch "$scratch/root/dev/dri/renderD$card"
done

chmod -R a+w "$scratch/root/dev"

private_copy /etc/oar
private_copy /var/lib/oar
mount -t tmpfs none /run
mkdir /run/sshd
install -o oar /dev/null "$scratch/oar.log"
sed -i -E "s/^(DB_BASE_PASSWD(_RO)?)=.*/\1=\"test\"/; s/^(FINAUD_FREQUENCY)=.*/\1=\"0\"/; s|^(LOG_FILE)=.*|\1=\"$scratch/oar.log\"|
           /^(JOB_RESOURCE_MANAGER_|CPUSET_PATH)/d" /etc/oar/oar.conf

postgres=$(find /usr/lib/postgresql -name initdb -printf '%h\n' | tail -n 1)
install -d -o postgres "$scratch/database" /run/postgresql
cd "$scratch"
runuser -u postgres -- "$postgres/initdb" -A trust -D database >/dev/null
runuser -u postgres -- "$postgres/pg_ctl" -D database -o '-c listen_addresses=127.0.0.1' -l database/log start >/dev/null
ln -s database/log postgres.log
oar-database --create --db-admin-user postgres --db-admin-pass test -y >database.log 2>&1
/usr/sbin/sshd -f /etc/oar/sshd_config -o ListenAddress=127.0.0.1
oar-server >server.log 2>&1 &
oarproperty -a gpu >/dev/null
oarproperty -c -a gpudevice >/dev/null
for card in {0..15}; do oarnodesetting -a -h localhost -p "gpu=$card" -p "gpudevice=$card" >/dev/null; done

# OAR takes no jobs from root.
cp /etc/passwd passwd
echo "tester:x:20000:100::$scratch/jobs:/bin/bash" >>passwd
mount --bind passwd /etc/passwd

# OAR resubmits only a job that has run for over a minute, and hands a job none of the submitter's environment.
submit() {
  new_job "$1"
  sed "s|/network_address=.|/network_address=1|; s/48:00:00/0:06:10/
       0,/^$/s||export PATH=$scratch/path:\$PATH \
OMPI_MCA_oob_tcp_if_include=lo|" "$scripts/$1.sh" >job.sh
  chmod +x job.sh
  chown tester .
  setpriv --reuid tester --regid 100 --clear-groups --reset-env \
    env PWD="$PWD" oarsub -O 'job%jobid%.out' -E 'errors%jobid%.out' -S "./job.sh a.xml" >submit.out
}
submit one-node
submit several-nodes
expect_resumed one-node 8 8
expect_resumed several-nodes 8 8
(($(head -q -n 8 ../*/gpus | sort -u | wc -l) == 16)) || fail "the two jobs shared a card"
