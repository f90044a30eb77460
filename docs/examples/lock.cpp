struct Lock {
  Lock();
  ~Lock();
};
struct Task {
  virtual void run() = 0;
};
struct Backup : Task {
  void run() override;
};

void start(Task& task) {
  Lock lock;
  task.run();
}
