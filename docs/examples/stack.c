#include <stdio.h>
#include <stdlib.h>

#define LINK(from, to) ((from)->next = (to))

struct node {
  struct node* next;
  int value;
};

static struct node* push(struct node* top, int value) {
  struct node* node = malloc(sizeof *node);
  LINK(node, top);
  node->value = value;
  return node;
}

static struct node* push_checked(struct node* top, int value) {
  struct node* node = malloc(sizeof *node);
  if (!node) abort();
  *node = (struct node){top, value};
  return node;
}

int main(void) {
  const struct node* top = push_checked(push(NULL, 1), 2);
  printf("%d %d\n", top->value, top->next->value);
}
